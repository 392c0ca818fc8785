/** A copy for keeping. A V8 substring would keep its whole parent, a reply or a card, in memory. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
