import { expect, test } from 'vitest';
import { useEdits } from './rig.ts';

const edits = useEdits();
const GROUPED = ['item1.ORG:Acme;Pipes', 'item1.TITLE:Fitter', 'item2.ORG:Zenith', 'item2.TITLE:Tutor'];
const PLAIN = GROUPED.map((line) => line.replace(/^item\d\./, ''));
const GOOGLE = PLAIN.map((line, index) => `item${index + 1}.${line}`);
const [ACME, ZENITH] = [
  { organization: 'Acme', department: 'Pipes', title: 'Fitter' },
  { organization: 'Zenith', title: 'Tutor' },
];
const FIRST_ONLY = /Only the first job changes/;
const MOVES_UP = /Another job moves up, so the card still shows: organization, title\.$/;

const jobsOf = ({
  organization,
  department,
  title,
  role,
  other_jobs = [],
}: Record<string, unknown> & { other_jobs?: object[] }) => [
  { organization, department, title, role },
  ...other_jobs,
];

test.each(
  [GROUPED, PLAIN, GOOGLE].flatMap((lines): [string[], object, object[], string[]][] => [
    [lines, { organization: 'Apex' }, [{ ...ACME, organization: 'Apex' }, ZENITH], ['organization']],
    [
      lines,
      { title: 'Boss', role: 'Lead' },
      [{ ...ACME, title: 'Boss', role: 'Lead' }, ZENITH],
      ['title', 'role'],
    ],
    [lines, { clear: ['title'] }, [{ ...ACME, title: undefined }, ZENITH], ['title']],
    [lines, { clear: ['department'] }, [{ ...ACME, department: undefined }, ZENITH], ['department']],
    [
      lines,
      { clear: ['organization', 'department'] },
      [ZENITH, { title: 'Fitter' }],
      ['organization', 'department'],
    ],
    [
      lines,
      { clear: ['title', 'department', 'organization'] },
      [ZENITH],
      ['organization', 'department', 'title'],
    ],
  ]),
)('on %j, %j touches the first job alone', async (lines, args, jobs, fields) => {
  const { contact, changed_fields, notes } = await edits.update(lines, args);
  expect(jobsOf(contact)).toEqual(jobs);
  expect(changed_fields).toEqual(fields);
  expect(notes[0]).toMatch(FIRST_ONLY);
});

edits.testEach([
  [
    "an empty title of the second job is not the first one's",
    ['a.ORG:Acme', 'b.ORG:Zenith', 'b.TITLE:'],
    { title: 'Boss' },
    ['a.ORG:Acme', 'a.TITLE:Boss', 'b.ORG:Zenith', 'b.TITLE:'],
    [FIRST_ONLY],
  ],
  [
    'a title that is left without its employer is named',
    ['ORG:Acme', 'TITLE:Fitter', 'ORG:Zenith'],
    { clear: ['organization'] },
    ['TITLE:Fitter', 'ORG:Zenith'],
    [FIRST_ONLY, /still shows: organization/, /^Left.*: title/],
  ],
  [
    'the next job moves up, and the question says so',
    GROUPED.with(0, 'item1.ORG:Acme'),
    { clear: ['organization', 'title'] },
    GROUPED.slice(2),
    [FIRST_ONLY, MOVES_UP],
  ],
  [
    'other_jobs takes the others, with their labels',
    [...GROUPED, 'item2.X-ABLabel:Evenings', 'ORG:Apex'],
    { clear: ['other_jobs'] },
    GROUPED.slice(0, 2),
  ],
  ['all jobs go', PLAIN, { clear: ['organization', 'department', 'title', 'other_jobs'] }, []],
  [
    "a first title does not overwrite the second job's",
    GROUPED.toSpliced(1, 1),
    { title: 'Boss' },
    GROUPED.with(1, 'item1.TITLE:Boss'),
    [FIRST_ONLY],
  ],
  [
    'a line that only repeats the job changes with it',
    ['ORG:Acme', 'ORG:Acme'],
    { department: 'Pipes' },
    ['ORG:Acme;Pipes', 'ORG:Acme;Pipes'],
  ],
]);

test('what goes is in previous, and each job that goes is a line of the question', async () => {
  const { previous } = await edits.update(GROUPED, { clear: ['title', 'other_jobs'] });
  expect(previous).toEqual({ title: 'Fitter', other_jobs: [ZENITH] });
  expect(edits.questions().at(-1)).toContain('- title (cleared)\n- other_jobs (removed)');
});
