import { isDeepStrictEqual } from 'node:util';
import type { Contact, NameParts } from '../../fields/model.ts';
import { fallbackName, NAME_PARTS, type NamePart } from '../../read/names.ts';
import { findWords, holdsWords } from '../words.ts';
import { respelled } from './name-order.ts';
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
  if (isRenamed) {
    const whole = respelled(name, before.name_parts, after.name_parts);
    if (whole !== undefined) return whole || fallback;
    const partly = isCompany ? name : withNewParts(name, before.name_parts, after.name_parts);
    if (partly !== name) return partly || fallback;
  }
  if (isCompany)
    return before.organization === after.organization ? undefined : (after.organization ?? fallback);
  if (!isStandIn(name, before)) return undefined;
  return isNamedAnew || (isContactValue(name, before) && !isContactValue(name, after)) ? fallback : undefined;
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
  const head = respelled(name, before, after);
  if (head) return head + afterword;
  const spans = changedParts(before, after)
    .flatMap((part) => {
      const span = findWords(displayName, before[part] ?? '');
      return span ? { ...span, text: after[part]?.trim() ?? '' } : [];
    })
    .toSorted((a, b) => a.start - b.start);
  let result = '';
  let end = 0;
  for (const span of spans) {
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
  return changedParts(before, after).filter((part) => {
    const text = after[part];
    if (text === undefined) return holdsWords(displayName, before[part] ?? '');
    const forms = part === 'additional_names' ? [text, text.trim().charAt(0)] : [text];
    return !displayName.includes(text.trim()) && !forms.some((form) => holdsWords(displayName, form));
  });
}
