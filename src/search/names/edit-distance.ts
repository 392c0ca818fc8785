/** Insertions, deletions, replacements and swaps of neighbours. */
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
