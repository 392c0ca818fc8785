// Which of the cards that share an e-mail address or a number are one person's.
import type { Lexicon } from '../names/lexicon.ts';
import { isLatin } from '../names/word-list.ts';
import { spellings } from '../text/fold.ts';
import { addTo } from '../text/multimap.ts';
import { inTurns } from './in-turns.ts';
import { AGREEMENT, NameComparer } from './name-agreement.ts';
import type { Person } from './person.ts';
import { type Holder, type SharedValue, tailOf } from './shared-values.ts';

/** Two cards, and what they share. The first has the name that says less. */
export interface Pair {
  holders: [Holder, Holder];
  /** The values that both have. */
  values: Set<SharedValue>;
  /** They share a mobile number. */
  mobile: boolean;
  /** They share that, or a mailbox that is no firm's. */
  personal: boolean;
}

export interface Copy extends Pair {
  agreement: number;
}

/** Among more holders of one value, a card is compared only with those whose names have a word that begins alike. */
const MAX_COMPARED = 12;
const STEM_LETTERS = 4;

/** `crowded` are the values that many people have. */
export async function findCopies(
  values: readonly SharedValue[],
  crowded: ReadonlySet<SharedValue>,
  lexicon: Lexicon,
): Promise<Copy[]> {
  const pairs = new Map<string, Pair>();
  await inTurns(values, (value) => {
    const isCrowded = crowded.has(value);
    eachPair(value.holders, lexicon, (a, b) => {
      if (isCrowded && haveOwnMobiles(a.person, b.person)) return;
      const key = `${a.card} ${b.card}`;
      const holders: Pair['holders'] = a.person.folded.length <= b.person.folded.length ? [a, b] : [b, a];
      const pair = pairs.get(key) ?? { holders, values: new Set(), mobile: false, personal: false };
      const personal = !isCrowded && (a.use === 'personal' || b.use === 'personal');
      pair.values.add(value);
      pair.personal ||= personal;
      pair.mobile ||= personal && value.kind === 'phone';
      pairs.set(key, pair);
    });
  });

  const names = new NameComparer(lexicon);
  const copies: Copy[] = [];
  await inTurns(pairs.values(), (pair) => {
    const copy = asCopy(pair, names);
    if (copy) copies.push(copy);
  });
  return copies;
}

function asCopy(pair: Pair, names: NameComparer): Copy | undefined {
  const [{ person: a }, { person: b }] = pair.holders;
  if (!pair.mobile && birthdaysDiffer(a, b)) return undefined;
  if (!pair.personal && haveOwnAddressesAndNumbers(a, b)) return undefined;
  const agreement = names.compare(a, b);
  if (agreement < (pair.personal ? AGREEMENT.possible : AGREEMENT.partial)) return undefined;
  const [generationA, generationB] = [names.generationOf(a), names.generationOf(b)];
  // A second card may lack the "Jr.", but so does the father's.
  if (generationA !== generationB && (!pair.personal || (generationA && generationB))) return undefined;
  return { ...pair, agreement };
}

function eachPair(
  holders: readonly Holder[],
  { latin }: Lexicon,
  visit: (a: Holder, b: Holder) => void,
): void {
  const visitNeighbours = (group: readonly Holder[]): void =>
    group.forEach((holder, at) => {
      for (const earlier of group.slice(Math.max(0, at - MAX_COMPARED), at)) {
        if (earlier.card !== holder.card) visit(earlier, holder);
      }
    });
  if (holders.length <= MAX_COMPARED) return visitNeighbours(holders);
  const byStem = new Map<string, Holder[]>();
  for (const holder of holders) {
    for (const word of holder.person.folded.split(' ')) {
      const [plain = ''] = isLatin(word) ? spellings(word) : [latin.standard(word)];
      addTo(byStem, plain.slice(0, STEM_LETTERS), holder);
    }
  }
  byStem.forEach(visitNeighbours);
}

function birthdaysDiffer({ birthday: a }: Person, { birthday: b }: Person): boolean {
  return (['year', 'month', 'day'] as const).some((part) => a?.[part] && b?.[part] && a[part] !== b[part]);
}

/** As namesakes in one firm have. */
function haveOwnMobiles(a: Person, b: Person): boolean {
  return hasOwnMobile(a, b) && hasOwnMobile(b, a);
}

/** Phones file any new number as a mobile, so the other card may have it under another type. */
function hasOwnMobile({ phones }: Person, other: Person): boolean {
  const mobiles = phones.filter(({ use }) => use === 'personal').map(tailOf);
  return mobiles.length > 0 && !other.phones.some((phone) => mobiles.includes(tailOf(phone)));
}

/** As a father and his son have, who share a name and a landline. */
function haveOwnAddressesAndNumbers(a: Person, b: Person): boolean {
  return eachHasOwn(a.emails, b.emails) && eachHasOwn(a.phones.map(tailOf), b.phones.map(tailOf));
}

function eachHasOwn(left: readonly string[], right: readonly string[]): boolean {
  const together = new Set([...left, ...right]).size;
  return together > new Set(left).size && together > new Set(right).size;
}
