// What a contact's card holds, as single facts that can be looked for on other cards.
import { createHash } from 'node:crypto';
import { loadNameMatcher } from '../../search/duplicates/name-agreement.ts';
import { fold } from '../../search/text/fold.ts';
import { addTo } from '../../text/multimap.ts';
import { saysOnlyAType } from '../../vcard/edit/lists/type-words.ts';
import { CONTACT_FIELDS } from '../../vcard/fields/kinds.ts';
import type { Contact } from '../../vcard/fields/model.ts';
import { readContact } from '../../vcard/read/contact.ts';
import { isBookkeeping } from '../../vcard/read/other-properties.ts';
import { readPhoto } from '../../vcard/read/photo.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import { loadValueComparer } from './value-comparer.ts';

type Field = (typeof CONTACT_FIELDS)[number] | 'photo' | 'labels';

/** These say nothing about the person, or have facts of their own making. */
const NOT_PLAIN: readonly Field[] = [
  'uid',
  'version',
  'modified',
  'name_parts',
  'other_jobs',
  'other_properties',
];
/** In these lists the label is a part of the entry's meaning. In the others it is a fact of its own. */
const LABELLED: readonly Field[] = ['related', 'instant_messaging', 'social_profiles', 'dates'];

export interface Fact {
  field: Field;
  /** Equal for all facts of which one may hold the other, so that no search goes through every pair. */
  key: string;
  /** A fact is held by one that has all its parts. */
  parts: string[];
}

export interface Holdings {
  contact: Contact;
  facts: Map<string, Fact[]>;
}

export type Holds = (other: Holdings, fact: Fact) => boolean;

const known = new WeakMap<Card, Holdings>();

/** Gives the same facts each time for one card, so that they can be compared by identity. */
export function holdingsOf(card: Card): Holdings {
  const holdings = known.get(card) ?? partialHoldings(readContact(card), card);
  known.set(card, holdings);
  return holdings;
}

/** Without the card they lack what the index lacks: the photo, and properties that no field shows. */
export function partialHoldings(contact: Contact, card?: Card): Holdings {
  const facts = new Map<string, Fact[]>();
  for (const fact of [...fieldFacts(contact), ...(card ? cardFacts(card, contact) : [])])
    addTo(facts, fact.key, fact);
  return { contact, facts };
}

/** A test for whether another card has one of this contact's facts, however it spells it. */
export async function loadHolds(contact: Contact): Promise<Holds> {
  const [values, hasName] = await Promise.all([loadValueComparer(), loadNameMatcher(contact)]);
  return (other, { field, key, parts }) => {
    if (field === 'name' && hasName(other.contact)) return true;
    const has = (own: string, wanted: string): boolean =>
      field === 'phones'
        ? values.samePhone(own, wanted)
        : field === 'note'
          ? own.includes(wanted)
          : own === wanted;
    const rivals = other.facts.get(key) ?? [];
    return rivals.some((rival) => parts.every((wanted) => rival.parts.some((own) => has(own, wanted))));
  };
}

function fieldFacts(contact: Contact): Fact[] {
  const { name, name_parts, other_jobs, phones, emails } = contact;
  const { given_name, family_name, ...furtherParts } = name_parts;
  const plain = CONTACT_FIELDS.filter((field) => !NOT_PLAIN.includes(field));
  // A card without a name shows a number or an e-mail address in its place.
  const isNameless = [...phones, ...emails].some(({ value }) => value === name);
  const ownParts = [given_name, family_name].filter((part) => part && !name.includes(part));
  return [
    ...plain.flatMap((field) => (field === 'name' && isNameless ? [] : factsOf(field, contact[field]))),
    ...factsOf('name_parts', [...ownParts, ...Object.values(furtherParts)]),
    // A job is held whether it comes first or not.
    ...other_jobs.flatMap((job) =>
      plain.flatMap((field) => factsOf(field, new Map(Object.entries(job)).get(field))).map(asOtherJob),
    ),
  ];
}

function asOtherJob(fact: Fact): Fact {
  return { ...fact, field: 'other_jobs' };
}

function factsOf(field: Field, value: unknown): Fact[] {
  if (Array.isArray(value)) return value.flatMap((item) => factsOf(field, item));
  if (value === undefined || value === '') return [];
  const entry = typeof value === 'object' && value !== null ? value : { value };
  const { types: _types, preferred: _preferred, label, ...parts }: Partial<Record<string, unknown>> = entry;
  if (typeof label !== 'string') return [factOf(field, parts)];
  if (LABELLED.includes(field)) return [factOf(field, { ...parts, label })];
  const fact = factOf(field, parts);
  if (saysOnlyAType(label)) return [fact];
  return [fact, { field: 'labels', key: `label of ${fact.key}`, parts: [plainText(label)] }];
}

function factOf(field: Field, parts: Partial<Record<string, unknown>>): Fact {
  const text = typeof parts.value === 'string' ? parts.value : '';
  if (field === 'phones') return { field, key: `phones ${text.replace(/\D/g, '').slice(-3)}`, parts: [text] };
  if (field === 'note') return { field, key: field, parts: [plainText(text)] };
  return {
    field,
    key: `${field} ${plainText(text)}`,
    parts: Object.entries(parts).map(([name, part]) => plainText(`${name}=${JSON.stringify(part)}`)),
  };
}

function cardFacts(card: Card, { other_properties }: Contact): Fact[] {
  const photo = readPhoto(card);
  const others = card.lines.filter(({ name }) => other_properties.includes(name) && !isBookkeeping(name));
  const exact = (field: Field, content: Buffer | string): Fact => {
    const digest = createHash('sha256').update(content).digest('base64');
    return { field, key: `${field} ${digest}`, parts: [] };
  };
  return [
    ...(photo ? [exact('photo', photo.storage === 'inline' ? photo.data : photo.uri)] : []),
    ...others.map(({ name, value }) => exact('other_properties', `${name}:${value}`)),
  ];
}

function plainText(text: string): string {
  return fold(text).replace(/\s+/g, ' ').trim();
}
