// The filters that only keep or drop a card.
import { type FieldOrPart, hasField } from '../../search/field-names.ts';
import { countryNamed } from '../../search/places/countries.ts';
import { isInPlace, type Place } from '../../search/places/match.ts';
import { hasWords } from '../../search/text/words.ts';
import { advice, counted, join, say } from '../../messages/message.ts';
import { signalsOf } from '../../untrusted/signals/detect.ts';
import { isInCategory } from '../groups/categories.ts';
import { evidenceOf } from '../lookup/evidence.ts';
import { groupMembers } from '../groups/named-groups.ts';
import type { Candidate, Filter } from './filter.ts';

const SEE_GROUPS = say`count_by: "category" lists the categories.${advice('list_groups', say`list_groups has the groups too.`)}`;

export function byGroup(reference: string): Filter {
  return (candidates, contents) => {
    const members = groupMembers(reference, contents);
    return {
      kept: candidates.filter(({ card }) => members?.has(card)),
      ifEmpty: members
        ? say`The group has no such members.`
        : say`No group or category of the listed books has this name or id. ${SEE_GROUPS}`,
    };
  };
}

export function byCategory(name: string): Filter {
  const isIn = isInCategory(name);
  return (candidates) => ({
    kept: candidates.filter(({ card }) => isIn(card.outline)),
    ifEmpty: say`Nobody is in this category. ${SEE_GROUPS}`,
  });
}

export function byOrganization(words: string): Filter {
  const isMeant = hasWords(words);
  return (candidates) => ({
    kept: candidates.filter(({ card }) => card.outline.organizations.some(isMeant)),
    ifEmpty: say`No organization has all these words. Try fewer, or count_by: "organization" for the names in use.${advice('search_contacts', say`search_contacts also finds parts of words, departments and titles.`)}`,
  });
}

export function byPlace(wanted: string): Filter {
  const isThere = isInPlace(wanted);
  const isCountry = countryNamed(wanted) !== undefined;
  const isUnplaced = ({ locality, region, postal_code, country }: Place): boolean =>
    (isCountry ? country : (locality ?? region ?? postal_code)) === undefined;
  const lacking = isCountry
    ? say`no country. People often leave out their own; has: ["addresses"] with missing: ["country"] lists such contacts.`
    : say`no locality, region or postal code of its own.${advice('search_contacts', say`search_contacts with fields: ["ADR"] looks in all its text.`)}`;
  return (candidates) => {
    const kept: Candidate[] = [];
    let unplaced = 0;
    for (const candidate of candidates) {
      const { places } = candidate.card.outline;
      if (places.some(isThere)) kept.push(candidate);
      else if (places.some(isUnplaced)) unplaced++;
    }
    return {
      kept,
      note:
        unplaced > 0
          ? say`Not placed: ${counted(unplaced, 'contact')} whose address has ${lacking}`
          : undefined,
      ifEmpty: say`No address is in this place; streets are not looked at. Try its local name, or count_by: "locality" or "country" for the names in use.`,
    };
  };
}

export function byFields(argument: 'has' | 'missing', names: readonly FieldOrPart[]): Filter {
  const tests = names.map((name): ((candidate: Candidate) => boolean) => {
    if (name === 'signals') return ({ card }) => signalsOf(evidenceOf(card.read())).length > 0;
    const isPresent = hasField(name);
    return ({ card }) => isPresent(card.outline.presence);
  });
  return (candidates) => ({
    kept: candidates.filter((candidate) => tests.every((has) => has(candidate) === (argument === 'has'))),
    note: names.includes('other_properties')
      ? say`A listing holds only a part of each card, so it does not know all other_properties.`
      : undefined,
    ifEmpty: say`Nobody ${argument === 'has' ? 'has' : 'lacks'} ${names.length > 1 ? say`all of ${join(names)}. Try one at a time` : join(names)}.`,
  });
}
