/** A copy for keeping. A V8 substring would keep its whole parent, a reply or a card, in memory. */
export function detached(text: string): string {
  // Unlike +, join copies its parts into a new string.
  return [text.slice(0, 1), text.slice(1)].join('');
}
