/** `compute`, run once for each text. */
export function memoized<Result>(compute: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, { result: Result }>();
  return (text) => {
    let entry = known.get(text);
    if (!entry) known.set(text, (entry = { result: compute(text) }));
    return entry.result;
  };
}
