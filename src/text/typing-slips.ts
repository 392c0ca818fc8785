/** Whether two words are equal but for one letter that was added, dropped, changed or moved. */
export function areNearlyEqual(a: string, b: string): boolean {
  const forms = new Set(withOneLeftOut(a));
  return withOneLeftOut(b).some((form) => forms.has(form));
}

function withOneLeftOut(word: string): string[] {
  return Array.from({ length: word.length + 1 }, (_, at) => word.slice(0, at) + word.slice(at + 1));
}
