// E-mail addresses, phone numbers, URLs, messaging handles, social profiles and related names.
import { unescape } from 'node:querystring';
import emailAddresses from 'email-addresses';
import { say } from '../../../messages/message.ts';
import { memoized } from '../../../text/memoized.ts';
import { rowOf, type EntryField } from '../../fields/kinds.ts';
import type { GivenEntry } from '../../fields/model.ts';
import { CONTEXT_TYPES, entryValue, userName } from '../../read/entries.ts';
import type { Stored } from '../../read/field-lines.ts';
import { builtInLabel } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import { parametersOf, rewriteLine } from '../../syntax/serialize.ts';
import { badValue } from '../arguments.ts';
import { valueOf, type Item } from '../items.ts';
import { exactTests, isShownAs, loosely, type Test } from '../matching.ts';
import { dialectOf } from '../spelling.ts';
import { entryDraft, handleOf, respelled, schemeOf, serviceKey, withValue } from './entry-lines.ts';
import { editList, type ListEdit, type ListKind } from './list.ts';
import { tagWords } from './twins.ts';
import { hasRoles } from './type-words.ts';

/** The e-mail parser's time grows steeply with the nesting of comments. */
const MAX_BRACKETS = 4;

export function editEntries(card: Card, field: EntryField, add: readonly GivenEntry[], call: ListEdit): Card {
  const { comparer } = call;
  const { format, companions } = rowOf(field);
  const dialect = dialectOf(call.original);
  const { style } = dialect;
  const loose = memoized((text) => loosely(text, comparer));

  /** Tests for a stored value that equals `text`, the strictest first. */
  const valueTests = memoized((text): Test<string>[] => {
    const given = entryValue(field, text);
    const isLike = (other: string): Test<string> => {
      const wanted = loose(other);
      return (stored) => loose(stored) === wanted;
    };
    const tests = exactTests(given, comparer);
    // Case tells two URLs apart.
    if (format !== 'url') tests.push(isLike(given));
    if (format === 'phone') tests.push((stored) => comparer.samePhone(stored, given));
    const [email, other] = format === 'email' ? emailsIn(given) : [];
    if (email !== undefined && other === undefined) tests.push(isLike(email));
    if (format === 'messaging') {
      const [hasScheme, isHandle] = [schemeOf(given) !== undefined, isLike(handleOf(given))];
      tests.push((stored) =>
        hasScheme && schemeOf(stored) !== undefined ? false : isHandle(handleOf(stored)),
      );
    }
    return tests;
  });
  /** A profile's link is also known by the user name beside it. */
  const entryTests = (text: string): Test<Stored<Item>>[] => {
    const tests = valueTests(text).map(
      (test): Test<Stored<Item>> =>
        (entry) =>
          test(entry.item.value ?? ''),
    );
    if (format === 'profile')
      tests.push(({ line }) => userName(line) !== '' && loose(userName(line)) === loose(text));
    return tests;
  };
  /** The relation or the service, whether a type, the label or the URI's scheme names it. */
  const rolesOf = (item: Item): string[] => {
    const scheme = format === 'messaging' ? (schemeOf(valueOf(item)) ?? []) : [];
    const words = [...tagWords(item, comparer)].filter((word) => !CONTEXT_TYPES.includes(word));
    return words.concat(scheme).map(serviceKey);
  };
  const hasSameRole = (stored: Item, given: Item): boolean => {
    if (stored.label !== undefined && given.label !== undefined)
      return serviceKey(loose(stored.label)) === serviceKey(loose(given.label));
    const [had, wanted] = [rolesOf(stored), rolesOf(given)];
    return had.length === 0 || wanted.length === 0 || wanted.some((role) => had.includes(role));
  };

  const kind: ListKind = {
    field,
    prepare(given, path) {
      // Apple's and Android's apps take the relation from the label and ignore TYPE.
      if (format === 'relation' && dialect.isAndroid)
        return { ...given, label: given.label ?? given.types?.[0] };
      if (format === 'relation' && style.version !== '4.0')
        return { ...given, label: given.label ?? builtInLabel(given.types ?? []) };
      if (format !== 'email') return given;
      const [value = given.value, ...others] = new Set(emailsIn(valueOf(given)));
      if (others.length === 0) return { ...given, value };
      throw badValue(
        say`${path}.value`,
        say`holds ${others.length + 1} addresses. Give each as an entry of its own.`,
      );
    },
    naming: (text) => [
      ...entryTests(text),
      ({ item }) => format === 'url' && loose(valueOf(item)) === loose(text),
    ],
    holding(given) {
      const tests = entryTests(valueOf(given));
      return hasRoles(field)
        ? tests.map((test) => (entry) => test(entry) && hasSameRole(entry.item, given))
        : tests;
    },
    isSameValue({ item: a }, { item: b }) {
      const [first, second] = [valueOf(a), valueOf(b)];
      if (first === second) return true;
      if (format === 'phone') return comparer.samePhone(first, second);
      if (format === 'email') return loose(first) === loose(second);
      return valueTests(second).some((test) => test(first)) && (format !== 'messaging' || hasSameRole(a, b));
    },
    draft: (given) => entryDraft(field, { ...given, value: entryValue(field, valueOf(given)) }, dialect),
    revalue(entry, given) {
      const value = entryValue(field, valueOf(given));
      if (given.replaces === undefined || isShownAs(valueOf(entry.item), value, comparer)) return undefined;
      const line = withValue(entry.line, value, style);
      if (line.value === entry.line.value) return undefined;
      // A number that is only spelled anew is still the one that its WhatsApp id describes.
      if (entryTests(value).some((test) => test(entry))) return line;
      return rewriteLine(line, { parameters: parametersOf(line, ...(companions?.parameters ?? [])) }, style);
    },
    respell: hasRoles(field) ? (entry, label) => respelled(field, entry, label, dialect) : undefined,
  };
  return editList(card, kind, add, call);
}

/** The bare addresses in `Ada Roe <ada@example.org>`, a `mailto:` link, or an address copied out of a sentence. */
export function emailsIn(typed: string): string[] {
  const text = typed.trim().replace(/[\s.,;:!?\u3002]{1,20}$/, '');
  const unwrapped = /^[([<"'\u201c\u2018]([^\s<>]+)[)\]>"'\u201d\u2019]$/.exec(text)?.[1] ?? text;
  // Outlook quotes a sender as "Ada Roe [mailto:...]".
  const angled = unwrapped.replace(/\[(mailto:[^\s[\]]*)\]/gi, '<$1>');
  const input = angled.replace(/mailto:\s*([^\s?>\]]*)(?:\?[^\s>\]]*)?/gi, (_, address: string) =>
    unescape(address),
  );
  if (input.split('(').length > MAX_BRACKETS + 1) return [];
  const options = { rfc6532: true, atInDisplayName: true };
  // Outlook parts addresses with semicolons, and writes "Roe, Ada <...>" without quotes.
  const found =
    emailAddresses.parseAddressList({ ...options, input: input.replaceAll(';', ',') }) ??
    emailAddresses.parseAddressList({ ...options, input, commaInDisplayName: true }) ??
    emailAddresses.parseAddressList({ ...options, input: input.replace(/[.,;:!?)\]>"']{1,20}$/, '') });
  return (found ?? [])
    .flatMap((each) => (each.type === 'group' ? each.addresses : each))
    .map(({ parts }) =>
      parts.address.tokens.trim().includes('"') ? parts.address.tokens.trim() : parts.address.semantic,
    );
}
