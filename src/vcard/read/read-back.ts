// What a card that was read back says about the write before it.
import { differingProperties } from './compare.ts';
import { type Card, cardBytes, keepProperties, linesNamed } from '../syntax/card.ts';

/** Servers fill these in where a card lacks them. */
const REQUIRED = new Set(['UID', 'FN', 'N']);

/** The properties whose content the server dropped, altered or added, or kept although the edit removed it. */
export function serverChanges(sent: Card, now: Card, before?: Card): string[] {
  if (cardBytes(sent).equals(cardBytes(now))) return [];
  return [
    ...new Set([
      ...differingProperties(sent, now),
      ...addedProperties(sent, now),
      ...(before ? ignoredRemovals(before, sent, now) : []),
    ]),
  ];
}

/** Whether `now` has the content of `sent`, and nothing more than a server has to add. */
export function holdsJust(sent: Card, now: Card): boolean {
  return differences(sent, now).every((name) => REQUIRED.has(name) && linesNamed(sent, name).length === 0);
}

/**
 * Whether `now` differs from `sent` only as a server makes it differ. A server leaves alone what it has stored
 * before. In new lines it may drop text and change punctuation, but it invents nothing.
 */
export function isServersDoing(sent: Card, now: Card, before?: Card): boolean {
  const touched = before && new Set(differences(before, sent));
  const lettersOf = (card: Card, name: string): string[] =>
    linesNamed(card, name).map(({ text }) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
  return differences(sent, now).every((name) => {
    const given = lettersOf(sent, name);
    if (given.length === 0 && REQUIRED.has(name)) return true;
    const allGiven = given.join('');
    return (touched?.has(name) ?? true) && lettersOf(now, name).every((text) => allGiven.includes(text));
  });
}

/** Whether every property that the edit touched now reads as the edit has it. */
export function showsEdit(before: Card, edited: Card, now: Card): boolean {
  const unmet = new Set(differences(edited, now));
  return differences(before, edited).every((property) => !unmet.has(property));
}

function differences(a: Card, b: Card): string[] {
  if (cardBytes(a).equals(cardBytes(b))) return [];
  return [...differingProperties(a, b), ...differingProperties(b, a)];
}

/** Further lines count. A further parameter, such as TYPE=INTERNET, does not. */
function addedProperties(sent: Card, now: Card): string[] {
  const sentLines = lineCounts(sent);
  const grown = new Set(
    [...lineCounts(now)].flatMap(([name, count]) => (count > (sentLines.get(name) ?? 0) ? name : [])),
  );
  return differingProperties(keepProperties(now, grown), keepProperties(sent, grown)).filter((name) =>
    grown.has(name),
  );
}

function lineCounts({ lines }: Card): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { name, peek } of lines) if (peek !== '') counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** The properties from which the edit took something that the card still has. */
function ignoredRemovals(before: Card, edited: Card, now: Card): string[] {
  const reduced = new Set(differingProperties(before, now));
  return differingProperties(before, edited).filter((property) => !reduced.has(property));
}
