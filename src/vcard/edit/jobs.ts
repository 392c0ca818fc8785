// Organization, department, title and role. On a card with several jobs they mean the first.
import { isDeepStrictEqual } from 'node:util';
import type { ContactEdit } from '../fields/model.ts';
import { FieldLines } from '../read/field-lines.ts';
import { linesOfJob, otherJobLines } from '../read/jobs.ts';
import type { Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import { styleOf } from '../syntax/serialize.ts';
import { JOB_FIELDS } from './items.ts';
import type { ValueComparer } from './matching.ts';
import { groupNamer, inGroup, removeLines, replaceLines } from './revise.ts';
import { clearTexts, setText } from './text.ts';

export function editJobs(original: Card, edit: ContactEdit, comparer: ValueComparer): Card {
  const card = edit.clear?.includes('other_jobs')
    ? removeLines(original, otherJobLines(new FieldLines(original)))
    : original;
  const edited = editFirstJob(card, edit, comparer);
  if (keepsOtherJobs(card, edited)) return edited;
  // Lines without a group are paired by their order, so removing one can hand a title to another employer.
  const grouped = withOtherJobsGrouped(card);
  const editedGrouped = editFirstJob(grouped, edit, comparer);
  return keepsOtherJobs(grouped, editedGrouped) ? editedGrouped : edited;
}

function editFirstJob(before: Card, edit: ContactEdit, comparer: ValueComparer): Card {
  let card = before;
  for (const field of JOB_FIELDS)
    if (edit[field] !== undefined) card = setText(card, field, edit[field], comparer);
  // Clearing comes second: an ORG line that is left empty goes, and with it its parameters.
  const cleared = JOB_FIELDS.filter((field) => edit.clear?.includes(field));
  return withNewLinesInFirstJob(before, clearTexts(card, cleared));
}

/** Moves a new TITLE or ROLE up to the first ORG. At the card's end, other apps would take it for the last job's. */
function withNewLinesInFirstJob(before: Card, after: Card): Card {
  const [was, otherJob] = new FieldLines(before).jobs;
  const [is] = new FieldLines(after).jobs;
  const [organization] = is?.organization ?? [];
  if (!was || !otherJob || !is || !organization || organization === after.lines.at(-1)) return after;
  const old = new Set(before.lines);
  const added = (['title', 'role'] as const)
    .flatMap((field) => (was[field].length === 0 ? is[field] : []))
    .filter((line) => !old.has(line));
  const { group } = organization;
  const moved = added.map((line) => (group === '' ? line : inGroup(line, group, styleOf(after))));
  return replaceLines(removeLines(after, added), new Map([[organization, [organization, ...moved]]]));
}

function keepsOtherJobs(before: Card, after: Card): boolean {
  const jobsOf = (card: Card): Line[][] => new FieldLines(card).jobs.map(linesOfJob);
  const jobOf = new Map(jobsOf(after).map((lines) => [lines[0], lines]));
  return jobsOf(before)
    .slice(1)
    .every((lines) => isDeepStrictEqual(jobOf.get(lines[0]), lines));
}

/** Puts the lines of each job but the first into one group. */
function withOtherJobsGrouped(card: Card): Card {
  const style = styleOf(card);
  const freshGroup = groupNamer(card);
  const changes = new Map<Line, Line[]>();
  for (const job of new FieldLines(card).jobs.slice(1)) {
    const lines = linesOfJob(job);
    const group = lines[0]?.group || freshGroup();
    for (const line of lines) if (line.group !== group) changes.set(line, [inGroup(line, group, style)]);
  }
  return replaceLines(card, changes);
}
