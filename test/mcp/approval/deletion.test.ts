// What the question before a delete says about the card's duplicates.
import { expect, test } from 'vitest';
import { vcard } from '../../support/account.ts';
import { openWith, PHOTO } from './rig.ts';

const HELD = 'Another card holds all that it has.';
const only = (fields: string) => `No other card holds all that it has. Only this one holds: ${fields}.`;
const BOTH = ['EMAIL:ben@example.org', 'TEL:+44 7700 900200'];
const ben = (...lines: string[]) => vcard('Ben Okafor', ...BOTH, ...lines);
const labelled = (line: string, label: string) => ben(`item1.${line}`, `item1.X-ABLabel:${label}`);
const LANDLINE = 'TEL:+44 20 7946 0301';
const MUCH = [
  'NICKNAME:Benno',
  'X-CUSTOM1:4471',
  'X-SHOE:44',
  'NOTE:Met in Lyon',
  'BDAY:--0415',
  'ADR:;;4 Old Lane;Alby;;;',
  'CATEGORIES:Choir',
  'KEY;ENCODING=b:AAEC',
  PHOTO,
];

const CASES: [string, string, string[], string][] = [
  ['no duplicate', ben(), [], only('name, emails, phones')],
  [
    'the same, spelt differently',
    ben(),
    [vcard('BEN OKAFOR', 'EMAIL:BEN@example.org', 'TEL:07700 900 200')],
    HELD,
  ],
  ['a short form of the name', ben(), [vcard('Benjamin Okafor', ...BOTH)], HELD],
  ['a partner with the same number and e-mail', ben(), [vcard('Amara Okafor', ...BOTH)], only('name')],
  ['one that lacks the number', ben(), [vcard('Ben Okafor', BOTH[0])], only('phones')],
  [
    'two with a half each',
    ben(),
    BOTH.map((line) => vcard('Ben Okafor', line)),
    'No other card holds all that it has.',
  ],
  [
    'one with just the numbers and e-mails',
    ben(...MUCH),
    [ben()],
    only('nicknames, note, birthday, addresses, categories, custom_fields, photo, other_properties'),
  ],
  [
    'one that says more in each field',
    ben(...MUCH),
    [
      ben(...MUCH)
        .replace('Met in Lyon', 'Tenor\\nMet in Lyon')
        .replace('--0415', '19900415')
        .replace('Alby;;', 'Alby;;111'),
    ],
    HELD,
  ],
  ['another photo', ben(PHOTO), [ben(PHOTO.replace('AQAB', 'AgAC'))], only('photo')],
  ['a birthday without its year', ben('BDAY:19900415'), [ben('BDAY:--0415')], only('birthday')],
  ['a number without its label', labelled(LANDLINE, 'His mother'), [ben(LANDLINE)], only('labels')],
  [
    'an address under another label',
    labelled('ADR:;;4 Old Lane;Alby;;;', 'Until May'),
    [labelled('ADR:;;4 Old Lane;Alby;;;', 'Cottage')],
    only('labels'),
  ],
  ['the same label', labelled(LANDLINE, 'His mother'), [labelled('TEL:020 7946 0301', 'his mother')], HELD],
  ['a label that only names a type', labelled(LANDLINE, '_$!<Other>!$_'), [ben(LANDLINE)], HELD],
  ['its job as a second one', ben('ORG:Initech'), [ben('ORG:Acme', 'ORG:Initech')], HELD],
  ['only its first job', ben('ORG:Acme', 'ORG:Initech'), [ben('ORG:Acme')], only('other_jobs')],
  ["only an app's own properties", ben('X-ABUID:1', 'PRODID:x'), [ben()], HELD],
];

test('a delete says whether another card holds all that it has, and otherwise names what only this one holds', async () => {
  const { session, book, work, idOf } = await openWith({ ben: ben() });
  for (const [name, card, others, warning] of CASES) {
    book.put('ben', card);
    for (const old of work.names()) work.delete(old);
    others.forEach((other, index) => work.put(`${index}.vcf`, other));
    await session.call('delete_contact', { id: idOf('ben'), expected_name: 'Ben Okafor' });
    expect.soft(session.questions.at(-1)?.split('\n')[2], name).toBe(warning);
  }
});
