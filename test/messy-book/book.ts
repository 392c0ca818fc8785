// An address book as untidy as real ones, which knows its right answers.
import { copyOf } from './copies.ts';
import { writeContact, writeGroup } from './dialects.ts';
import type { Facts, LookAlikeKind } from './facts.ts';
import { Population } from './people.ts';
import { Random } from './random.ts';

export interface MessyContact extends Facts {
  /** The resource name. */
  file: string;
  vcard: string;
}

export interface MessyGroup {
  uid: string;
  name: string;
  convention: 'apple' | 'rfc';
  members: MessyContact[];
  file: string;
  vcard: string;
}

export interface MessyBook {
  /** A few more than there are people, since some have two cards. */
  contacts: MessyContact[];
  groups: MessyGroup[];
  /** Every card by its resource name. */
  cards: Record<string, string>;
}

const LOOK_ALIKES: LookAlikeKind[] = [
  'household',
  'colleague',
  'household',
  'namesake',
  'household',
  'junior',
];
const GROUPS = [
  { name: 'Choir', convention: 'apple', share: 0.03 },
  { name: 'Book Club', convention: 'rfc', share: 0.01 },
  { name: 'Großfamilie', convention: 'apple', share: 0.025 },
] as const;
const MIN_MEMBERS = 3;

/** The same options give the same book. `copies` and `lookAlikes` are shares of `people`. */
export function messyBook({ people = 1200, seed = 1, copies = 0.06, lookAlikes = 0.15 } = {}): MessyBook {
  const random = new Random(seed);
  const population = new Population(random);
  const resembling = Math.round(people * lookAlikes);
  const strangers = Array.from({ length: people - resembling }, () => population.stranger());
  const everybody = [
    ...strangers,
    ...Array.from({ length: resembling }, (_, index) =>
      population.lookAlike(random.pick(strangers), LOOK_ALIKES[index % LOOK_ALIKES.length] ?? 'household'),
    ),
  ];
  const seconds = Array.from({ length: Math.round(people * copies) }, () =>
    copyOf(random.pick(everybody), random),
  );
  const contacts = [...everybody, ...seconds].map((facts) => ({
    ...facts,
    file: `${facts.uid}.vcf`,
    vcard: writeContact(facts, random),
  }));
  const groups = GROUPS.map(({ name, convention, share }) => {
    const picks = Array.from({ length: Math.max(MIN_MEMBERS, people * share) }, () => random.pick(contacts));
    const group = { uid: random.uuid(), name, convention, members: [...new Set(picks)] };
    return { ...group, file: `${group.uid}.vcf`, vcard: writeGroup(group) };
  });
  const cards = Object.fromEntries([...contacts, ...groups].map(({ file, vcard }) => [file, vcard]));
  return { contacts, groups, cards };
}
