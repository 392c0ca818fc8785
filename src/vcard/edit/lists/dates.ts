// The labelled dates. One is named by its label, as `label (date)`, or by the date.
import { say } from '../../../messages/message.ts';
import { memoized } from '../../../text/memoized.ts';
import { ANDROID } from '../../fields/android.ts';
import type { GivenDate } from '../../fields/model.ts';
import { readDateField } from '../../read/date-fields.ts';
import { isSameDate } from '../../read/dates.ts';
import { FieldLines, linesOf } from '../../read/field-lines.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine } from '../../syntax/serialize.ts';
import { labelledDateDraft, redate } from '../dates.ts';
import { readItems, valueOf, type Item } from '../items.ts';
import { loosely } from '../matching.ts';
import { groupPrefix } from '../revise.ts';
import { dialectOf } from '../spelling.ts';
import { editList, type ListEdit, type ListKind } from './list.ts';

export function editLabelledDates(card: Card, add: readonly GivenDate[], call: ListEdit): Card {
  const dialect = dialectOf(call.original);
  const { style } = dialect;
  const lines = new FieldLines(card);
  const loose = memoized((text) => loosely(text, call.comparer));
  const hasLabel = ({ label }: Item, text = ''): boolean => loose(label ?? '') === loose(text);
  const stored = readItems(lines, 'dates');

  const kind: ListKind = {
    field: 'dates',
    remedy: say`Name one as "label (YYYY-MM-DD)", or without a year as "label (--MM-DD)".`,
    naming: (text) => [
      ({ item }) => hasLabel(item, text),
      ({ item }) =>
        [`${item.label} (${valueOf(item)})`, valueOf(item)].some((form) => loose(form) === loose(text)),
    ],
    holding: (given) => [
      ({ item }) => isSameDate(item, given) && (given.label === undefined || hasLabel(item, given.label)),
    ],
    isSameValue: (a, b) => isSameDate(a.item, b.item) && hasLabel(a.item, b.item.label),
    // Apple's apps show no date without a label.
    draft: (given) => labelledDateDraft(given, given.label ?? 'Other', dialect),
    revalue: ({ line, item }, given) => (isSameDate(item, given) ? undefined : redate(line, given, style)),
    respell({ line, item }, label) {
      const { spelling, parameters = [], value } = labelledDateDraft(item, label, dialect);
      if (spelling === line.name && spelling !== ANDROID) return line;
      const kept = parametersOf(line, 'VALUE', 'X-APPLE-OMIT-YEAR', 'CALSCALE');
      return rewriteLine(
        line,
        { spelling: groupPrefix(line) + spelling, parameters: [...kept, ...parameters], value },
        style,
      );
    },
    // Other apps' lines may repeat the anniversary, and the old date must not live on in one of them.
    companions(outcomes) {
      const anniversary = new Set(linesOf(readDateField(lines, 'anniversary')));
      const changed = [...outcomes].find(([{ line }]) => anniversary.has(line));
      if (!changed) return new Map();
      for (const { line } of stored) anniversary.delete(line);
      const [before, after] = changed;
      const date = after && hasLabel(after.item, before.item.label) ? after.item : undefined;
      return new Map<Line, Line[]>(
        [...anniversary].map((line) => [line, date ? [redate(line, date, style)] : []]),
      );
    },
  };
  return editList(card, kind, add, call);
}
