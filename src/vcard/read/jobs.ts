// A card may have several jobs, and vCard does not say which TITLE goes with which ORG.
import { addTo } from '../../text/multimap.ts';
import type { Line } from '../syntax/line.ts';

/** The department is a part of the organization's line. */
const LINE_FIELDS = ['organization', 'title', 'role'] as const;

/** The lines of one job. In each list the first is shown, and the others repeat or translate it. */
export type JobLines = Record<(typeof LINE_FIELDS)[number], Line[]>;

/**
 * The jobs in the order of their ORG lines. A TITLE or ROLE goes with the ORG of its group (`item1.`), or else
 * with the first job that lacks one: Google puts each line into a group of its own, and most apps use none.
 */
export function sortIntoJobs(linesOf: (field: keyof JobLines) => readonly Line[]): JobLines[] {
  const jobs: JobLines[] = [];
  const byGroup = new Map<string, JobLines>();
  for (const field of LINE_FIELDS) {
    const unplaced: Line[][] = [];
    for (const alternatives of withTranslations(linesOf(field).filter(hasValue))) {
      const job = byGroup.get(alternatives[0]?.group ?? '');
      if (job?.[field].length === 0) job[field] = alternatives;
      else unplaced.push(alternatives);
    }
    const vacant = jobs.filter((job) => job[field].length === 0);
    for (const [index, alternatives] of unplaced.entries()) {
      const job = vacant[index] ?? { organization: [], title: [], role: [] };
      if (index >= vacant.length) jobs.push(job);
      job[field] = alternatives;
      const group = alternatives[0]?.group;
      if (group && !byGroup.has(group)) byGroup.set(group, job);
    }
  }
  return withoutRepeats(jobs);
}

function hasValue(line: Line): boolean {
  return (line.name === 'ORG' ? line.components : [line.text]).some((text) => text.trim() !== '');
}

/** Lines with the same ALTID are one value in several languages (RFC 6350 5.4). */
function withTranslations(lines: readonly Line[]): Iterable<Line[]> {
  const values = new Map<string | Line, Line[]>();
  for (const line of lines) addTo(values, line.parameter('ALTID') ?? line, line);
  return values.values();
}

/** Syncing doubles lines. A job that says nothing beyond the first is part of the first. */
function withoutRepeats([first, ...others]: JobLines[]): JobLines[] {
  if (!first) return [];
  const jobs = [first];
  for (const job of others) {
    const isRepeat = LINE_FIELDS.every(
      (field) => !job[field][0] || job[field][0].text === first[field][0]?.text,
    );
    if (!isRepeat) jobs.push(job);
    else for (const field of LINE_FIELDS) for (const line of job[field]) first[field].push(line);
  }
  return jobs;
}

export function linesOfJob(job: JobLines): Line[] {
  return Object.values(job).flat();
}

/** Every line of the jobs after the first. */
export function otherJobLines({ jobs }: { jobs: readonly JobLines[] }): Line[] {
  return jobs.slice(1).flatMap(linesOfJob);
}
