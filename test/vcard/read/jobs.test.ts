import { expect, test } from 'vitest';
import { readContact } from '../../../src/vcard/read/contact.ts';
import { v4 } from '../cards.ts';

const ACME = { organization: 'Acme', title: 'Chemist' };
const CHOIR = { organization: 'Choir', title: 'Treasurer' };

test.each([
  ['order', 'ORG:Acme ORG:Choir TITLE:Chemist TITLE:Treasurer', [ACME, CHOIR]],
  ['group', 'a.ORG:Acme b.ORG:Choir b.TITLE:Treasurer a.TITLE:Chemist', [ACME, CHOIR]],
  [
    'order, where each line has its own group',
    'a.ORG:Acme b.TITLE:Chemist c.ORG:Choir d.TITLE:Treasurer',
    [ACME, CHOIR],
  ],
  ['group before order', 'ORG:Acme b.ORG:Choir b.TITLE:Treasurer', [{ organization: 'Acme' }, CHOIR]],
  ['order, past empty lines', 'ORG:; TITLE: ORG:Acme TITLE:Chemist', [ACME]],
  ['order, with a title to spare', 'ORG:Acme TITLE:Chemist TITLE:Poet', [ACME, { title: 'Poet' }]],
  [
    'order, with one title twice',
    'ORG:Acme ORG:Lab TITLE:Chemist TITLE:Chemist',
    [ACME, { ...ACME, organization: 'Lab' }],
  ],
  ['value, where a line is doubled', 'ORG:Acme ORG:Acme TITLE:Chemist', [ACME]],
  ['ALTID', 'ORG:Acme TITLE;ALTID=1:Chemist TITLE;ALTID=1;LANGUAGE=de:Chemikerin', [ACME]],
  [
    'group, with department and role',
    'ORG:Acme TITLE:Chemist b.ORG:Choir;Altos b.ROLE:Lead',
    [ACME, { organization: 'Choir', department: 'Altos', role: 'Lead' }],
  ],
])('jobs are paired by %s', (_, lines, jobs) => {
  const { organization, department, title, role, other_jobs } = readContact(v4(...lines.split(' ')));
  expect([{ organization, department, title, role }, ...other_jobs]).toEqual(jobs);
});

test('a second job is shown once', () => {
  const contact = readContact(v4('ORG:Acme', 'ORG:Choir', 'TITLE:Chemist', 'TITLE:Treasurer'));
  expect(contact).toMatchObject({ custom_fields: [], other_properties: [] });
});
