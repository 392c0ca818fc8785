// Which cards are surely one person's. People merge these in bulk, so any doubt keeps two cards apart.
import type { Lexicon } from '../names/lexicon.ts';
import { isLatin } from '../names/word-list.ts';
import { spellings } from '../text/fold.ts';
import { addTo } from '../../text/multimap.ts';
import { AGREEMENT, NameComparer } from './name-agreement.ts';
import { Partition } from './partition.ts';
import { emailUse, type Person, type Phone } from './person.ts';
import { type Holder, type SharedValue, tailOf } from './shared-values.ts';

/** Two cards that share a value and look like one person. */
export interface Copy {
  a: Holder;
  b: Holder;
  value: SharedValue;
  /** Higher for better evidence: first by the kind of value, then by the names. */
  strength: number;
}

/** How well a shared value points to one person. Any difference here outweighs all of `AGREEMENT`. */
const EVIDENCE = { commonValue: 0, mailbox: 10, mobile: 20 };
/** Comparing every pair would take quadratic time, so a card is compared with this many others at most. */
const MAX_COMPARED = 12;
/** Two cards are compared once for each value that they share, so this bounds what one comparison reads. */
const MAX_VALUES = 20;
const INITIAL_LETTERS = 4;

/** For each person with several cards, the copies that join them. No card is in two of these lists. */
export function findPersons(values: readonly SharedValue[], lexicon: Lexicon): Copy[][] {
  const names = new NameComparer(lexicon);
  const copies: Copy[] = [];
  for (const value of values) {
    for (const [a, b] of pairsAmong(value.holders, lexicon)) {
      const strength = strengthOf(a, b, value, names);
      if (strength !== undefined) copies.push({ a, b, value, strength });
    }
  }
  return intoPersons(copies, names);
}

/** Undefined if the two may be different people. */
function strengthOf(a: Holder, b: Holder, value: SharedValue, names: NameComparer): number | undefined {
  const isPersonal = !value.crowded && (a.use === 'personal' || b.use === 'personal');
  // A father and his son, or namesakes in one firm, share a landline but have other values of their own.
  if (!isPersonal && (haveOwnMobiles(a.person, b.person) || haveOwnMailboxes(a.person, b.person)))
    return undefined;
  const agreement = agreementOf(a.person, b.person, names);
  if (agreement < (value.crowded ? AGREEMENT.variant : AGREEMENT.partial)) return undefined;
  if (!isPersonal) return EVIDENCE.commonValue + agreement;
  return (value.kind === 'phone' ? EVIDENCE.mobile : EVIDENCE.mailbox) + agreement;
}

/** How far the names agree, or `none` if the cards contradict each other. */
function agreementOf(a: Person, b: Person, names: NameComparer): number {
  if (birthdaysDiffer(a, b)) return AGREEMENT.none;
  const agreement = names.compare(a, b);
  if (!haveOwnMobiles(a, b)) return agreement;
  // One name and one mailbox mean a new number. Chris and Christine with one mailbox are a couple.
  const shareMailbox = mailboxesOf(a).some((address) => mailboxesOf(b).includes(address));
  return agreement === AGREEMENT.same && shareMailbox ? agreement : AGREEMENT.none;
}

/**
 * Alex may be a copy of Alexander and of Alexandra, who are no copies of each other. So cards that copies join are
 * one person only if no two of them contradict each other. Otherwise the weakest copies are given up.
 */
function intoPersons(copies: readonly Copy[], names: NameComparer): Copy[][] {
  const joined = new Partition();
  for (const { a, b } of copies) joined.join(a.place, b.place);
  const groups = new Map<number, Copy[]>();
  for (const copy of copies) addTo(groups, joined.first(copy.a.place), copy);

  return [...groups.values()].flatMap((group) => {
    if (allAgree(group, names)) return [group];
    const weakest = group.reduce((least, { strength }) => Math.min(least, strength), Infinity);
    const stronger = group.filter(({ strength }) => strength > weakest);
    return intoPersons(stronger, names);
  });
}

function allAgree(group: readonly Copy[], names: NameComparer): boolean {
  // A faulty sync leaves hundreds of equal cards, which count as one here.
  const factsOf = ({ folded, suffix, birthday, emails, phones }: Person): string =>
    JSON.stringify([folded, suffix, birthday, emails, phones]);
  const cards = new Set(group.flatMap(({ a, b }) => [a.person, b.person]));
  const distinct = [...new Map([...cards].map((person) => [factsOf(person), person])).values()];
  return (
    distinct.length <= MAX_COMPARED &&
    distinct.every((a, at) => distinct.slice(0, at).every((b) => agreementOf(a, b, names) > AGREEMENT.none))
  );
}

/** Every pair of a few holders. Of many, only neighbours among those whose names have a word that begins alike. */
function* pairsAmong(holders: readonly Holder[], { latin }: Lexicon): Generator<[Holder, Holder]> {
  const byBeginning = new Map<string, Holder[]>();
  for (const holder of holders.length > MAX_COMPARED ? holders : []) {
    for (const word of new Set(holder.person.folded.split(' '))) {
      const [plain = ''] = isLatin(word) ? spellings(word) : [latin.standard(word)];
      addTo(byBeginning, plain.slice(0, INITIAL_LETTERS), holder);
    }
  }
  for (const group of byBeginning.size > 0 ? byBeginning.values() : [holders]) {
    for (const [at, holder] of group.entries()) {
      for (const earlier of group.slice(Math.max(0, at - MAX_COMPARED), at))
        if (earlier !== holder) yield [earlier, holder];
    }
  }
}

function birthdaysDiffer({ birthday: a }: Person, { birthday: b }: Person): boolean {
  return (['year', 'month', 'day'] as const).some((part) => a?.[part] && b?.[part] && a[part] !== b[part]);
}

function haveOwnMobiles(a: Person, b: Person): boolean {
  return hasOwnMobile(a, b) && hasOwnMobile(b, a);
}

/** Phones file any new number as a mobile, so the other card may have it under another type. */
function hasOwnMobile(person: Person, other: Person): boolean {
  const mobiles = new Set(
    phonesOf(person)
      .filter(({ use }) => use === 'personal')
      .map(tailOf),
  );
  return mobiles.size > 0 && !phonesOf(other).some((phone) => mobiles.has(tailOf(phone)));
}

/** Whether each has a personal e-mail address that the other lacks. */
function haveOwnMailboxes(a: Person, b: Person): boolean {
  const [left, right] = [new Set(mailboxesOf(a)), new Set(mailboxesOf(b))];
  return new Set([...left, ...right]).size > Math.max(left.size, right.size);
}

function phonesOf({ phones }: Person): Phone[] {
  return phones.slice(0, MAX_VALUES);
}

function mailboxesOf({ emails }: Person): string[] {
  return emails.slice(0, MAX_VALUES).filter((address) => emailUse(address) === 'personal');
}
