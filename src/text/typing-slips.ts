/** Whether two words are at most one typing slip apart. */
export function areNearlyEqual(a: string, b: string): boolean {
  return Math.abs(a.length - b.length) <= 1 && editDistance(a, b) <= 1;
}

/** The number of typing slips between two words: a letter added, dropped, changed, or swapped with its neighbour. */
export function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let inA = 0; inA < a.length; inA++) {
    const row = [inA + 1];
    for (let inB = 0; inB < b.length; inB++) {
      const swapped = inA > 0 && inB > 0 && a[inA] === b[inB - 1] && a[inA - 1] === b[inB];
      const diagonal = (swapped ? beforeLast[inB - 1] : last[inB]) ?? 0;
      const replaced = a[inA] === b[inB] ? (last[inB] ?? 0) : diagonal + 1;
      row.push(Math.min(replaced, (last[inB + 1] ?? 0) + 1, (row[inB] ?? 0) + 1));
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length] ?? 0;
}
