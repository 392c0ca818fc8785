/** Runs `compute` once for each text. Thousands of cards share a few towns, companies and categories. */
export function remembered<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, { result: Result }>();
  return (text) => {
    let known = results.get(text);
    if (!known) results.set(text, (known = { result: compute(text) }));
    return known.result;
  };
}
