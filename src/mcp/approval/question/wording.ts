// A proposal in words: the person's question, and the plan that goes to the model with a token.
import type { Settings } from '../../../config/settings.ts';
import { join, say, type Message } from '../../../messages/message.ts';
import type { GuardedPlan } from '../../../tools/handler/handler.ts';
import type { ChangeLine, Proposal } from '../../../tools/handler/proposal.ts';
import { valueForModel, valueForPerson } from './values.ts';
import { othersIn, whoIs } from './who.ts';

/** This fits into an environment variable on every system. */
const MAX_QUESTION_BYTES = 8000;
/** More would push a dialog's buttons off a laptop's screen. */
const MAX_CHANGE_LINES = 30;

/** How much is said of the changes. */
interface Detail {
  /** Changes of one kind to one list share a line, however few there are. */
  merged: boolean;
  valuesPerLine: number;
  remarks: boolean;
}

/** Fullest first. Each names every field that changes, as does `SHORTEST`, which always fits. */
const DETAILS: readonly Detail[] = [
  { merged: false, valuesPerLine: Infinity, remarks: true },
  { merged: true, valuesPerLine: 3, remarks: true },
  { merged: true, valuesPerLine: 0, remarks: true },
];
const SHORTEST: Detail = { merged: true, valuesPerLine: 0, remarks: false };

interface Line {
  label: Message;
  /** The changes whose values are shown. */
  shown: readonly ChangeLine[];
  ending: Message;
  remarks: readonly Message[];
}

export function questionForPerson(
  { change, proposal }: GuardedPlan,
  nameChecked: boolean,
  { showNames, accountName }: Settings,
): string {
  const who = whoIs(change.subject.card, proposal.groups, showNames);
  const worded = (detail: Detail): string =>
    [
      `${proposal.heading.render()}${accountName ? ` Account: ${accountName}.` : ''}`,
      who,
      ...linesOf(proposal, detail).flatMap((line) => [
        lineForPerson(line, showNames),
        ...line.remarks.map((remark) => remark.render()),
      ]),
      closing(proposal, nameChecked).render(),
    ].join('\n');
  return worded(fullestWithin(MAX_QUESTION_BYTES, worded));
}

export function planForModel(proposal: Proposal, nameChecked: boolean, maxBytes: number): Message {
  const worded = (detail: Detail): Message =>
    join(
      [
        proposal.heading,
        ...linesOf(proposal, detail).flatMap((line) => [lineForModel(line), ...line.remarks]),
        closing(proposal, nameChecked),
      ],
      '\n',
    );
  return worded(fullestWithin(Math.min(maxBytes, MAX_QUESTION_BYTES), (detail) => worded(detail).render()));
}

function fullestWithin(maxBytes: number, worded: (detail: Detail) => string): Detail {
  return DETAILS.find((detail) => Buffer.byteLength(worded(detail)) <= maxBytes) ?? SHORTEST;
}

/** The caller's values come last, so that nothing in one can pass for a later part of the line. */
function lineForPerson({ label, shown, ending }: Line, showNames: boolean): string {
  const onCard = shown.flatMap(({ old }) => (showNames && old ? valueForPerson(old) : []));
  const others = shown.flatMap((change) => othersIn(change, showNames) ?? []);
  const given = shown.flatMap((change) => (change.given === undefined ? [] : valueForPerson(change.given)));
  return [
    label.render(),
    others.length > 0 ? `: ${others.join(', ')}` : '',
    onCard.length > 0 ? `, on the card: ${onCard.join(', ')}` : '',
    given.length > 0 ? `, from the assistant: ${given.join(', ')}` : '',
    onCard.length + given.length > 0 ? ending.render() : '',
  ].join('');
}

function lineForModel({ label, shown, ending }: Line): Message {
  const given = shown.flatMap((change) => (change.given === undefined ? [] : valueForModel(change.given)));
  return given.length > 0 ? say`${label}, from the assistant: ${join(given)}${ending}` : label;
}

function linesOf({ changes }: Proposal, detail: Detail): Line[] {
  const merged = detail.merged || changes.length > MAX_CHANGE_LINES;
  const sets = new Map<string | number, [ChangeLine, ...ChangeLine[]]>();
  changes.forEach((change, index) => {
    const key = merged ? say`${change.field} ${change.action}`.render() : index;
    if (!sets.get(key)?.push(change)) sets.set(key, [change]);
  });
  return [...sets.values()].map((set) => {
    const [{ field, action, count }] = set;
    const total = set.reduce((sum, change) => sum + (change.count ?? 1), 0);
    const more = set.length - detail.valuesPerLine;
    const remarks = detail.remarks ? set.flatMap((change) => change.remarks ?? []) : [];
    return {
      label: say`- ${field} (${total > 1 || count ? say`${total} ` : ''}${action})`,
      shown: set.slice(0, detail.valuesPerLine),
      ending: more > 0 ? say` and ${more} more` : say``,
      remarks: [...new Map(remarks.map((remark) => [remark.render(), say`  ${remark}`])).values()],
    };
  });
}

function closing({ warnings }: Proposal, nameChecked: boolean): Message {
  const name = nameChecked
    ? say`The card's name was checked: it matches expected_name in the tool call.`
    : say`No name was checked, because the tool call has no expected_name.`;
  return join([...warnings, name], '\n');
}
