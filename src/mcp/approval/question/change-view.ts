// A change or an earlier write as the review page first shows it: what a dialog would hold, without names.
import type { Entry } from '../../../books/history/entry.ts';
import { type Book, bookNameForDialog } from '../../../books/model/book.ts';
import { say, type Message } from '../../../messages/message.ts';
import type { ChangeView, LineView, WriteView } from '../../../review/view.ts';
import type { GuardedPlan } from '../../../tools/handler/handler.ts';
import type { ChangeLine } from '../../../tools/handler/proposal.ts';
import { readContact } from '../../../vcard/read/contact.ts';
import { readGroup } from '../../../vcard/read/groups.ts';
import type { Listed } from '../waiting-list.ts';
import { raisesSignal, shortLine } from './values.ts';
import { initialsOf, othersIn, shapeOf } from './who.ts';

type Question = Omit<ChangeView, 'key' | 'state' | 'isUnconfirmed'>;

const DONE = { create: 'Created', update: 'Updated', delete: 'Deleted', move: 'Moved' } as const;
const PREPOSITIONS = { create: 'in', update: 'in', delete: 'from', move: 'to' } as const;

/** The page is sent the whole list at each change of state, so each question is worded only once. */
const questions = new WeakMap<GuardedPlan, Question>();

export function changeView({ key, state, round, plan, made, failure }: Listed): ChangeView {
  const question = questions.get(plan) ?? questionOf(plan);
  questions.set(plan, question);
  const altered = made?.outcome.serverChanged.length
    ? [say`The server did not store all of it as sent.`]
    : [];
  const reasons = failure ? [failure.explanation] : [...altered, ...(made?.outcome.notes ?? [])];
  const isUnconfirmed = failure?.code === 'unconfirmed';
  return { ...question, key, state, round, isUnconfirmed, reason: rendered(reasons).join(' ') || undefined };
}

export function writeView({ key, time, action, kind, name, fields, outcome }: Entry, book: Book): WriteView {
  return {
    key,
    time,
    action,
    kind,
    heading: say`${DONE[action]} one ${kind} ${PREPOSITIONS[action]} ${bookNameForDialog(book)}.`.render(),
    initials: initialsOf({ name, name_parts: {} }),
    isUnconfirmed: outcome === 'unknown',
    changedFields: fields ?? [],
  };
}

function questionOf(plan: GuardedPlan): Question {
  const { change, proposal, afterWaiting } = plan;
  const { card } = change.subject;
  return {
    action: change.kind === 'none' ? 'update' : change.kind,
    kind: readGroup(card) ? 'group' : 'contact',
    heading: proposal.heading.render(),
    initials: initialsOf(readContact(card)),
    shape: shapeOf(card, proposal.groups).render(),
    lines: proposal.changes.map(lineView),
    warnings: rendered((afterWaiting ?? plan).proposal.warnings),
    restsOn: afterWaiting?.restsOn ?? [],
    warningsAlone: rendered(proposal.warnings),
  };
}

function lineView(line: ChangeLine): LineView {
  const { field, action, count, given, remarks = [] } = line;
  const withheld = given !== undefined && raisesSignal(given);
  return {
    field: field.render(),
    action: action.render(),
    count,
    ...(withheld ? { withheld } : { given: given && shortLine(given).text }),
    others: othersIn(line, false),
    remarks: rendered(remarks),
  };
}

function rendered(messages: readonly Message[]): string[] {
  return messages.map((message) => message.render());
}
