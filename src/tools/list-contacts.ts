import type { ListContacts, Listed } from '../../generated/handlers.ts';
import type { IndexedCard } from '../books/index/indexed-card.ts';
import { nextBirthday } from '../search/filters/occasions.ts';
import { findDuplicates } from '../search/filters/duplicates.ts';
import { say } from '../messages/message.ts';
import { categoryKey } from './resolve/categories.ts';
import { ordinal, Rows } from './contract/rows.ts';
import { listableContents, unreadableIn } from './resolve/each-book.ts';
import { summaryRecord } from './records/records.ts';

interface Candidate {
  card: IndexedCard;
  /** Goes before the name in the order. */
  rank: string;
  extra?: Partial<Listed>;
}

export const listContacts: ListContacts = async (args, context) => {
  const contents = await listableContents(args.address_books, context);
  const compared = args.duplicates && !args.address_books?.length;
  const cards = contents.flatMap(({ book, contacts }) => (compared && book.readOnly ? [] : contacts));

  if (compared && contents.some(({ book }) => book.readOnly)) {
    context.note(say`Read-only books were not compared. Name them in address_books to include them.`);
  }

  let candidates = args.duplicates ? await duplicatesAmong(cards) : cards.map((card) => ({ card, rank: '' }));
  if (args.category !== undefined) {
    const wanted = categoryKey(args.category);
    candidates = candidates.filter(({ card }) =>
      card.contact.categories.some((name) => categoryKey(name) === wanted),
    );
  }
  if (args.birthday_within_days !== undefined)
    candidates = withBirthdays(candidates, args.birthday_within_days);

  const rows = candidates.map(({ card, rank, extra }: Candidate) => ({
    id: card.location.id,
    order: rank + card.sortKey,
    load: (): Listed => ({ ...summaryRecord(card), ...extra }),
  }));
  return { contacts: new Rows(rows), unreadable: unreadableIn(contents) };
};

async function duplicatesAmong(cards: readonly IndexedCard[]): Promise<Candidate[]> {
  const keyOf = ({ sortKey, location }: IndexedCard): string => `${sortKey}\0${location.id}`;
  const sets = await findDuplicates(cards.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)));
  return sets.flatMap((set, index) =>
    set.map(({ entry, reasons }) => ({
      card: entry,
      rank: ordinal(index),
      extra: { duplicate_set: index + 1, duplicate_reason: reasons },
    })),
  );
}

function withBirthdays(candidates: readonly Candidate[], days: number): Candidate[] {
  const today = new Date();
  return candidates.flatMap(({ card, rank, extra }) => {
    const { birthday } = card.contact;
    const next = birthday && nextBirthday(birthday, today);
    if (!next || next.days_until > days) return [];
    return [{ card, rank: rank + ordinal(next.days_until), extra: { ...extra, birthday, ...next } }];
  });
}
