// How the display name follows a change of the name parts or the organization.
import { isDeepStrictEqual } from 'node:util';
import type { Contact, NameParts } from '../../fields/model.ts';
import { fallbackName, isUnspaced, NAME_PARTS, type NamePart } from '../../read/names.ts';
import { findWords, holdsWords, wordsOf } from '../matching.ts';
import { partOrder, rewrittenName } from './name-order.ts';
import { splitAfterword } from './split-name.ts';

/** The display name after an edit, or undefined when it does not derive from what changed. */
export function followedName(
  displayName: string | undefined,
  before: Contact,
  after: Contact,
): string | undefined {
  const isRenamed = !isDeepStrictEqual(before.name_parts, after.name_parts);
  const fallback = fallbackName(after) || undefined;
  const isNamedAnew = isRenamed || before.organization !== after.organization;
  if (displayName === undefined) return isNamedAnew ? fallback : undefined;
  const name = displayName.normalize().trim();
  const isCompany = name === before.organization?.normalize().trim();
  const oldParts = unswapped(name, before.name_parts, after.name_parts);
  if (isRenamed && !readsRight(name, oldParts, after.name_parts)) {
    const whole = rewrittenName(name, oldParts, after.name_parts);
    if (whole !== undefined) return whole || fallback;
    const partly = isCompany ? name : withNewParts(name, oldParts, after.name_parts);
    if (partly !== name) return partly || fallback;
  }
  if (isCompany)
    return before.organization === after.organization ? undefined : (after.organization ?? fallback);
  if (!isStandIn(name, before)) return undefined;
  return isNamedAnew || (isContactValue(name, before) && !isContactValue(name, after)) ? fallback : undefined;
}

/** The old parts as the display name has them, where the edit shows that given and family name were swapped. */
function unswapped(name: string, before: NameParts, after: NameParts): NameParts {
  const { given_name, family_name } = before;
  if (given_name === undefined || family_name === undefined) return before;
  const swapped = { ...before, given_name: family_name, family_name: given_name };
  const isCorrected =
    hasSameWords(given_name, after.family_name) || hasSameWords(family_name, after.given_name);
  return isCorrected && readsRight(name, before, swapped) ? swapped : before;
}

function hasSameWords(a = '', b = ''): boolean {
  return isDeepStrictEqual(wordsOf(a), wordsOf(b));
}

/** Whether the name shows the new parts already, as it does when a word only moves from one part to another. */
function readsRight(name: string, before: NameParts, after: NameParts): boolean {
  const [given, family] = [findWords(name, after.given_name ?? ''), findWords(name, after.family_name ?? '')];
  if (!given || !family || given.start === family.start) return false;
  const between = name.slice(Math.min(given.end, family.end), Math.max(given.start, family.start));
  const putsFamilyFirst = between.includes(',') || isUnspaced(after.family_name, after.given_name);
  if (family.start < given.start !== putsFamilyFirst) return false;

  const lost = new Map<string, number>();
  for (const word of Object.values(before).flatMap(wordsOf)) lost.set(word, (lost.get(word) ?? 0) + 1);
  for (const word of Object.values(after).flatMap(wordsOf)) lost.set(word, (lost.get(word) ?? 0) - 1);
  const hasLostWord = wordsOf(name).some((word) => (lost.get(word) ?? 0) > 0);
  const isOnlyRespelled = (part: NamePart): boolean => hasSameWords(before[part], after[part]);
  return (
    !hasLostWord &&
    unreflectedParts(name, before, after).length === 0 &&
    !changedParts(before, after).some(isOnlyRespelled)
  );
}

/** A number or an address stands in for a name until the card gets one, or loses that value. */
export function isStandIn(name: string, contact: Contact): boolean {
  const isNamed = Object.keys(contact.name_parts).length > 0 || contact.organization !== undefined;
  return !isNamed && (isContactValue(name, contact) || /^(?:[\d\s()+./-]+|[^\s@]+@\S+)$/.test(name));
}

function isContactValue(name: string, { emails, phones }: Contact): boolean {
  return [...emails, ...phones].some(({ value }) => value === name);
}

/** For a display name that has more than the parts, such as "Mira Holt (Choir)" or "Aunt Mira". */
function withNewParts(displayName: string, before: NameParts, after: NameParts): string {
  const [name, afterword] = splitAfterword(displayName);
  const head = rewrittenName(name, before, after);
  if (head) return head + afterword;
  const spans: { start: number; end: number; text: string }[] = [];
  let unclaimed = displayName;
  for (const part of partOrder(displayName, before)) {
    const span = findWords(unclaimed, before[part] ?? '');
    if (!span) continue;
    unclaimed = unclaimed.slice(0, span.start).padEnd(span.end) + unclaimed.slice(span.end);
    if (before[part] !== after[part]) spans.push({ ...span, text: after[part]?.trim() ?? '' });
  }
  let result = '';
  let end = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    if (span.start < end) continue;
    const gap = displayName.slice(end, span.start);
    result += span.text === '' ? gap.trimEnd() : gap + span.text;
    end = span.end;
  }
  return (result + displayName.slice(end)).trim();
}

export function changedParts(before: NameParts, after: NameParts): NamePart[] {
  return NAME_PARTS.filter((part) => before[part] !== after[part]);
}

/** The changed parts that the display name does not reflect. A middle name may be there as its initial. */
export function unreflectedParts(displayName: string, before: NameParts, after: NameParts): NamePart[] {
  const isShown = (part: NamePart, text: string): boolean =>
    holdsWords(displayName, text) ||
    (part === 'additional_names' && holdsWords(displayName, text.trim().charAt(0)));
  return changedParts(before, after).filter((part) => {
    const [old = '', text] = [before[part], after[part]];
    if (text !== undefined) return !displayName.includes(text.trim()) && !isShown(part, text);
    return isShown(part, old) && !Object.values(after).some((other) => holdsWords(other, old));
  });
}
