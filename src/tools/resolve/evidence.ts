import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { type Evidence, signalsOf } from '../../untrusted/signals/detect.ts';
import type { Contact } from '../../vcard/fields/model.ts';

function textsIn(value: unknown, texts: string[] = []): string[] {
  if (typeof value === 'string') texts.push(value);
  else if (typeof value === 'object' && value !== null)
    for (const inner of Object.values(value)) textsIn(inner, texts);
  return texts;
}

/** What a contact's signals are found in: all its fields, and any further texts that its record shows. */
export function evidenceOf(contact: Contact, further: readonly string[] = []): Evidence {
  const { name, name_parts, maiden_name, nicknames, organization, department, emails } = contact;
  return {
    names: textsIn([
      name,
      name_parts,
      maiden_name,
      nicknames,
      organization,
      department,
      emails.map(({ value }) => value),
    ]),
    texts: [...new Set([...textsIn(contact), ...further])],
  };
}

const flagged = new WeakMap<IndexedCard, boolean>();

/** Whether a card's fields raise a signal. Finding out is half the cost of its row, so the answer is kept. */
export function isFlagged(card: IndexedCard, contact?: Contact): boolean {
  const known = flagged.get(card) ?? signalsOf(evidenceOf(contact ?? card.read())).length > 0;
  flagged.set(card, known);
  return known;
}
