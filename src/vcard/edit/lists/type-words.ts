// From the words that people use for a kind of entry to vCard's types.
import { rowOf, type ListField } from '../../fields/kinds.ts';
import type { GivenTags } from '../../fields/model.ts';
import { meaningOf } from '../../fields/properties.ts';
import { builtInLabel } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import { typeWords } from '../../syntax/parameters.ts';

const wordsIn = (text: string): string[] => text.trim().split(/\s+/);

const byWord = (wordsByType: Record<string, string>): Map<string, string> =>
  new Map(
    Object.entries(wordsByType).flatMap(([type, words]) =>
      wordsIn(words).map((word) => [word, type] as const),
    ),
  );

/** Those of RFC 2426, 6350, 7852 and 9554, then Apple's, Android's and Outlook's. */
const TYPES = new Set(
  wordsIn(`home work pref voice fax cell pager msg video bbs modem car isdn pcs text textphone internet x400
    dom intl postal parcel main-number billing delivery
    main iphone applewatch other school callback radio telex tlx tty-tdd ttytdd assistant company company-main mms`),
);
/** Those of RFC 6350, then Nextcloud's. */
const RELATION_TYPES = new Set(
  wordsIn(`contact acquaintance friend met co-worker colleague co-resident neighbor child parent sibling spouse kin
    muse crush date sweetheart me agent emergency mother father brother sister relative manager assistant`),
);
/** These do not contradict another relation: a sister may also be the emergency contact. */
const BESIDE_RELATION = ['emergency', 'met', 'co-resident', 'contact', 'kin', 'relative'];
const BROADER = byWord({
  parent: 'father mother dad mum mom',
  child: 'son daughter',
  sibling: 'brother sister',
  spouse: 'wife husband',
});
const SYNONYMS = byWord({
  work: 'business office job professional',
  cell: 'mobile cellular cellphone mobil handy mob',
  home: 'private personal residence residential house privat',
  fax: 'facsimile telefax',
  pref: 'preferred',
  'co-worker': 'coworker',
  neighbor: 'neighbour',
});
/** As in "mobile phone". */
const FILLER = /^(?:phone|number|e-?mail|address)$/;

export function standardType(word: string): string {
  const lowerCase = word.trim().toLowerCase();
  return SYNONYMS.get(lowerCase) ?? lowerCase;
}

/** Apps write such labels by themselves, where "Her mother" was typed by somebody. */
export function saysOnlyAType(label: string): boolean {
  return TYPES.has(standardType(label)) || label === 'HomePage';
}

/** In these lists the label is part of the entry: Tom the father is not Tom the son. */
export function hasRoles(field: ListField): boolean {
  const { format } = rowOf(field);
  return format === 'messaging' || format === 'profile' || format === 'relation';
}

function broadType(word: string): string {
  return BROADER.get(standardType(word)) ?? standardType(word);
}

/** The type that says what a relation's label does, such as parent for Father, unless the entry has it. */
export function impliedRelationTypes({ types = [], label = '' }: GivenTags): string[] {
  const type = broadType(label);
  return RELATION_TYPES.has(type) && !types.some((had) => broadType(had) === type) ? [type] : [];
}

/** Whether a type of this list says which service or relation an entry is. */
export function namesRole(type: string, field: ListField): boolean {
  const { format } = rowOf(field);
  if (format === 'relation') return RELATION_TYPES.has(type) && !BESIDE_RELATION.includes(type);
  return format === 'messaging' && !TYPES.has(type);
}

/** Whether a type names another service or relation than the label. A relation that we do not know contradicts none. */
export function contradicts(type: string, label: string, field: ListField): boolean {
  const role = broadType(label);
  if (!namesRole(type, field) || broadType(type) === role) return false;
  return rowOf(field).format !== 'relation' || namesRole(role, field);
}

/** The types that the card uses. Whatever they are, they stay types when a call gives them again. */
export function typesOn({ lines }: Card): Set<string> {
  const typed = lines.filter((line) => !line.isMedia && meaningOf(line)?.field !== 'social_profiles');
  return new Set(typed.flatMap(({ parameters }) => typeWords(parameters)));
}

/** The tags with standard types. Any other word is the label, or `unused` where a label is given. */
export function standardTags(
  tags: GivenTags,
  field: ListField,
  onCard: ReadonlySet<string>,
): { tags: GivenTags; unused: boolean } {
  const { format } = rowOf(field);
  const isType = (word: string): boolean =>
    TYPES.has(word) ||
    onCard.has(word) ||
    /^x-[a-z\d-]+$/.test(word) ||
    (format === 'relation' && RELATION_TYPES.has(word));
  const types = new Set<string>();
  const others: string[] = [];
  for (const given of tags.types ?? []) {
    const parts = given
      .split(/[\s,/_]+/)
      .map(standardType)
      .filter((word) => word !== '' && !FILLER.test(word));
    const words = [[standardType(given)], parts].find((each) => each.length > 0 && each.every(isType));
    if (words) for (const word of words) types.add(word);
    else others.push(given.trim());
  }
  const preferred = types.delete('pref') || undefined;
  const label =
    tags.label ??
    (format === 'relation' && others.length === 1 ? builtInLabel(others) : undefined) ??
    (others.join(', ') || undefined);
  return {
    tags: {
      // Only an empty list takes a replaced entry's types away.
      types: types.size > 0 || tags.types?.length === 0 ? [...types] : undefined,
      label,
      preferred: tags.preferred ?? preferred,
    },
    unused: others.some(
      (word) => tags.label !== undefined && word.toLowerCase() !== tags.label.toLowerCase(),
    ),
  };
}
