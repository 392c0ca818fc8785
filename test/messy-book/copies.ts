// Second cards of one person, as imports and other phones leave them.
import type { CopyKind, Facts } from './facts.ts';
import { DIALECTS } from './people.ts';
import type { Random } from './random.ts';

type Renamed = Pick<Facts, 'given' | 'family'> & { name?: string };

const DIGRAPHS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss' };

function respell(word: string, random: Random) {
  const spelledOut = word.replace(/[äöüß]/g, (letter) => DIGRAPHS[letter] ?? letter);
  const plain = spelledOut.normalize('NFD').replace(/[\p{M}']/gu, '');
  if (plain !== word) return plain;
  const at = random.between(2, word.length - 1);
  return word.slice(0, at) + word.charAt(at - 1) + word.slice(at);
}

/** Each gives undefined for a name that cannot change in this way. */
const RENAMINGS: Record<CopyKind, (of: Facts, random: Random) => Renamed | undefined> = {
  transliterated: ({ latin }) => latin,
  shortened: ({ shortForms, family }, random) =>
    shortForms.length > 0 ? { given: random.pick(shortForms), family } : undefined,
  respelled: ({ given, family, latin }, random) =>
    latin ? undefined : { given, family: respell(family, random) },
  swapped: ({ given, family }, random) =>
    random.chance(0.5) ? { given: family, family: given } : { given, family, name: `${family}, ${given}` },
  initial: ({ given, family, latin }) => (latin ? undefined : { given: `${given.charAt(0)}.`, family }),
  same: ({ given, family, name }) => ({ given, family, name }),
};
const KINDS: CopyKind[] = ['transliterated', 'shortened', 'respelled', 'swapped', 'initial', 'same'];

/** Most copies share an e-mail or a number with the original. Some share only the person. */
export function copyOf(original: Facts, random: Random): Facts {
  const copy = random.pick(KINDS);
  const renamed = RENAMINGS[copy](original, random);
  if (renamed === undefined) return copyOf(original, random);
  const shares = random.pick(['email', 'email', 'phone', 'phone', 'phone', 'both', 'both', 'nothing']);
  const emails = shares === 'email' || shares === 'both' ? original.emails.slice(0, 1) : [];
  return {
    person: original.person,
    uid: random.uuid(),
    dialect: random.pick(DIALECTS),
    ...renamed,
    name: renamed.name ?? `${renamed.given} ${renamed.family}`,
    latin: copy === 'same' ? original.latin : undefined,
    shortForms: [],
    emails: emails.map((email) => (random.chance(0.2) ? email.toUpperCase() : email)),
    phones: shares === 'phone' || shares === 'both' ? original.phones.slice(0, 1) : [],
    organization: random.chance(0.3) ? original.organization : undefined,
    deceased: false,
    modified: original.modified,
    categories: [],
    copy,
  };
}
