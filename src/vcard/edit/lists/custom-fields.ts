// Short texts under a name of the user's choice.
import { say, type Message } from '../../../messages/message.ts';
import { memoized } from '../../../text/memoized.ts';
import { rowOf } from '../../fields/kinds.ts';
import type { CustomField } from '../../fields/model.ts';
import { FieldLines, linesOf } from '../../read/field-lines.ts';
import { isReservedProperty, MAX_CUSTOM_CHARS, readOtherProperties } from '../../read/other-properties.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { styleOf, textValue, writeLine } from '../../syntax/serialize.ts';
import { badValue, withLineFeeds } from '../arguments.ts';
import { bestMatches, loosely, matchesNothing } from '../matching.ts';
import { addLines, groupNamer, removeLines } from '../revise.ts';
import { labelledLines } from '../spelling.ts';
import type { ListEdit } from './list.ts';

/** The standard properties that hold a text and that no field shows (RFC 6350, 6474, 6715 and 9554). */
const STANDARD =
  /^(?:GENDER|GRAMGENDER|PRONOUNS|LANG|LANGUAGE|TZ|BIRTHPLACE|HOBBY|INTEREST|EXPERTISE|FBURL|CALURI|CALADRURI)$/;

/** A name that the card has with another value gets a second entry, so that a merge overwrites nothing. */
export function editCustomFields(card: Card, add: readonly CustomField[], call: ListEdit): Card {
  const loose = memoized((text) => loosely(text, call.comparer));
  const stored = readOtherProperties(new FieldLines(card)).custom;
  const removable = stored.filter(({ line }) => !isReservedProperty(line.name));
  const named = call.remove.flatMap((text, index) => {
    const path = say`remove.custom_fields[${index}]`;
    const matches = bestMatches(stored, [
      ({ item }) => loose(item.name) === loose(text),
      ({ item }) => loose(`${item.name} (${item.value})`) === loose(text),
    ]);
    if (matches.length === 0) throw matchesNothing(path);
    if (matches.some(({ line }) => isReservedProperty(line.name))) throw reserved(path);
    return matches;
  });
  const removed = new Set(call.clear ? removable : named);

  const style = styleOf(card);
  const freshGroup = groupNamer(card);
  const keyOf = ({ name, value }: CustomField): string =>
    `${loose(name)}\n${call.comparer.display(value.trim(), false)}`;
  const present = new Set(stored.filter((entry) => !removed.has(entry)).map(({ item }) => keyOf(item)));
  const added = add.flatMap((field, index): Line[] => {
    const path = say`${call.prefix}custom_fields[${index}]`;
    const [name, text] = [field.name.trim(), withLineFeeds(field.value.trim())];
    const property = propertyNamed(name, path);
    if (text.length > MAX_CUSTOM_CHARS)
      throw badValue(
        say`${path}.value`,
        say`is over ${MAX_CUSTOM_CHARS} characters. Put a longer text in the note.`,
      );
    if (present.has(keyOf(field))) return [];
    present.add(keyOf(field));
    const draft = {
      spelling: property ?? rowOf('custom_fields').properties[0],
      value: textValue(text, style),
    };
    const lines = property ? [writeLine(draft, style)] : labelledLines(draft, name, freshGroup(), style);
    for (const line of lines.slice(0, 1))
      call.sources.set(line, { given: { value: field.value, label: field.name }, path });
    return lines;
  });
  return addLines(removeLines(card, linesOf([...removed])), added);
}

/** The property that a name such as X-CUSTOM1 or GENDER is. Any other name, such as "Class" or "IBAN", is a label. */
function propertyNamed(name: string, path: Message): string | undefined {
  const isExtension = /^X-[A-Z\d-]{1,60}$/i.test(name);
  if ((isExtension || name === name.toUpperCase()) && isReservedProperty(name))
    throw reserved(say`${path}.name`);
  return isExtension || STANDARD.test(name) ? name.toUpperCase() : undefined;
}

function reserved(path: Message): Error {
  return badValue(
    path,
    say`is a property that another field, or the card's structure, owns. Use that field, or another name.`,
  );
}
