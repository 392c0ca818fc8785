import { describe, expect, test } from 'vitest';
import { useEdits, V4, type Row } from './rig.ts';

const edits = useEdits();
const TURNED = /display name is turned round/;
const STEIN = { family_name: 'Stein' };
const [HOLT, N_STEIN] = ['N:Holt;Mira;;;', 'N:Stein;Mira;;;'];
const DERIVED = /taken from the display name/;
const STAYED = /display name did not follow/;

describe('a card with a display name but no parts', () => {
  edits.testEach([
    ['gets a new family name', [V4, 'FN:Mira Holt'], STEIN, ['FN:Mira Stein', N_STEIN], [DERIVED]],
    [
      'gets a title',
      [V4, 'FN:Mira Holt'],
      { name_prefix: 'Dr.' },
      ['FN:Dr. Mira Holt', 'N:Holt;Mira;;Dr.;'],
      [DERIVED],
    ],
    [
      'has an empty N',
      ['FN:Holt\\, Mira', 'N:;;;;'],
      { given_name: 'Mia' },
      ['FN:Holt\\, Mia', 'N:Holt;Mia;;;'],
      [DERIVED],
    ],
    [
      'loses a title',
      [V4, 'FN:Dr. Mia Holt (Choir)'],
      { clear: ['name_prefix'] },
      ['FN:Mia Holt (Choir)', 'N:Holt;Mia;;;'],
      [DERIVED],
    ],
    [
      'is told which words are the family name',
      [V4, 'FN:Ana García López'],
      { family_name: 'García López' },
      ['FN:Ana García López', 'N:García López;Ana;;;'],
      [DERIVED],
    ],
    [
      'has the family name first',
      [V4, 'FN:Kovács Éva'],
      { family_name: 'Kovács' },
      ['FN:Kovács Éva', 'N:Kovács;Éva;;;'],
      [DERIVED],
    ],
    [
      'has no spaces',
      [V4, 'FN:山田太郎'],
      { family_name: '山田' },
      ['FN:山田太郎', 'N:山田;太郎;;;'],
      [DERIVED],
    ],
    [
      'has it all in the given name',
      ['FN:Mia Holt', 'N:;Mia Holt;;;'],
      { family_name: 'Holt' },
      ['FN:Mia Holt', 'N:Holt;Mia;;;'],
      [DERIVED],
    ],
    [
      "is a company's",
      ['FN:Acme Pipes', 'N:;;;;', 'ORG:Acme Pipes'],
      { given_name: 'Mia' },
      ['FN:Acme Pipes', 'N:;Mia;;;', 'ORG:Acme Pipes'],
      [STAYED],
    ],
    [
      'is a number',
      ['FN:+49 30 1', 'N:;;;;', 'TEL:+49301'],
      { given_name: 'Mia' },
      ['FN:Mia', 'N:;Mia;;;', 'TEL:+49301'],
    ],
    [
      'is a number, and gets a display name',
      ['FN:555', 'N:;;;;', 'TEL:555'],
      { formatted_name: 'Mia Holt' },
      ['FN:Mia Holt', 'N:Holt;Mia;;;', 'TEL:555'],
      [DERIVED],
    ],
    [
      'is left alone by other edits',
      [V4, 'FN:Mira Holt'],
      { title: 'Pilot' },
      ['FN:Mira Holt', 'TITLE:Pilot'],
    ],
  ]);
});

describe('a display name with more than the parts', () => {
  edits.testEach([
    [
      'keeps what follows the name',
      ['FN:Mira Holt (Choir)', HOLT],
      STEIN,
      ['FN:Mira Stein (Choir)', N_STEIN],
    ],
    [
      'gains a title',
      ['FN:Mira Holt - Holt & Co', HOLT],
      { name_prefix: 'Dr.' },
      ['FN:Dr. Mira Holt - Holt & Co', 'N:Holt;Mira;;Dr.;'],
    ],
    ['changes the word', ['FN:Aunt Mira "Mimi" HOLT', HOLT], STEIN, ['FN:Aunt Mira "Mimi" Stein', N_STEIN]],
    [
      'swaps two words',
      ['FN:Aunt Mira Holt', HOLT],
      { given_name: 'Holt', family_name: 'Mira' },
      ['FN:Aunt Holt Mira', 'N:Mira;Holt;;;'],
      [TURNED],
    ],
    [
      'does not change a part of a word',
      ['FN:Mira Holtmann', HOLT],
      STEIN,
      ['FN:Mira Holtmann', N_STEIN],
      [STAYED],
    ],
    [
      'says when it does not follow',
      ['FN:Mum', HOLT],
      STEIN,
      ['FN:Mum', N_STEIN],
      [/did not follow the change of family_name/],
    ],
    [
      'says when the parts do not',
      [],
      { formatted_name: 'Mia Stein' },
      ['FN:Mia Stein', HOLT],
      [/parts were left as they are/],
    ],
  ]);
});

describe('what describes a name', () => {
  const RENAMED = ['FN:Mira Stein', N_STEIN];
  edits.testEach([
    [
      'sort keys go',
      [V4, 'FN:Mira Holt', 'N;SORT-AS="Holt,Mira":Holt;Mira;;;', 'X-EVOLUTION-FILE-AS:Holt\\, Mira'],
      STEIN,
      RENAMED,
      [/SORT-AS.*X-EVOLUTION-FILE-AS/],
    ],
    [
      'also one in another spelling',
      ['FN:Mira Müller', 'N:Müller;Mira;;;', 'SORT-STRING:Mueller'],
      STEIN,
      RENAMED,
      [/SORT-STRING/],
    ],
    [
      'but not one that still holds',
      ['SORT-STRING:Holt'],
      { given_name: 'Mia' },
      ['FN:Mia Holt', 'N:Holt;Mia;;;', 'SORT-STRING:Holt'],
    ],
    [
      "a company's go too",
      [V4, 'FN:Acme', 'ORG;SORT-AS=Acme:Acme', 'X-EVOLUTION-FILE-AS:Acme', 'X-PHONETIC-ORG:Ak-mee'],
      { organization: 'Zenith' },
      ['FN:Zenith', 'ORG:Zenith', 'X-PHONETIC-ORG:Ak-mee'],
      [/FILE-AS/, /goes with it: SORT-AS/, /Left as it is.*X-PHONETIC-ORG/],
    ],
    [
      'a phonetic name stays, with a note',
      ['X-PHONETIC-LAST-NAME:Hoult', 'X-PHONETIC-FIRST-NAME:Meera'],
      STEIN,
      [...RENAMED, 'X-PHONETIC-LAST-NAME:Hoult', 'X-PHONETIC-FIRST-NAME:Meera'],
      [/: phonetic_family_name\.$/],
    ],
    [
      'and without one when it is given',
      ['X-PHONETIC-LAST-NAME:Hoult'],
      { ...STEIN, phonetic_family_name: 'Shtine' },
      [...RENAMED, 'X-PHONETIC-LAST-NAME:Shtine'],
    ],
    [
      'the name in another script stays, with a note',
      [V4, 'FN:Mira Holt', 'N;ALTID=1:Holt;Mira;;;', 'N;ALTID=1;LANGUAGE=ru:Холт;Мира;;;'],
      STEIN,
      ['FN:Mira Stein', 'N;ALTID=1:Stein;Mira;;;', 'N;ALTID=1;LANGUAGE=ru:Холт;Мира;;;'],
      [/a further N line/],
    ],
    [
      "RFC 9554's second surname goes",
      [V4, 'FN:Ana Ruiz Sol', 'N:Ruiz Sol;Ana;;;;Sol;'],
      STEIN,
      ['FN:Ana Stein', 'N:Stein;Ana;;;;;'],
      [/secondary surname/],
    ],
    [
      'the mark of a company goes with the company',
      ['FN:Mira Holt', HOLT, 'ORG:Acme', 'X-ABShowAs:COMPANY'],
      { clear: ['organization'] },
      [],
      [/no longer marked/],
    ],
  ]);
});

test.each([
  ['Dr. Ludwig van Beethoven Jr.', 'van Beethoven;Ludwig;;Dr.;Jr.'],
  ['Prof. Dr. Anna Maria von der Heide', 'von der Heide;Anna;Maria;Prof. Dr.;'],
  ['Martin Luther King, Jr., PhD', 'King;Martin;Luther;;Jr.\\, PhD'],
  ['Holt, Dr. Mia', 'Holt;Mia;;Dr.;'],
  ['Dr. Lind', 'Lind;;;Dr.;'],
  ['Jack Ma', 'Ma;Jack;;;'],
  ['João dos Santos', 'dos Santos;João;;;'],
  ['Jon & Sue Doyle', 'Doyle;Jon & Sue;;;'],
  ['Robert "Bob" Lind (dentist)', 'Lind;Robert;;;'],
  ['Mum', ';Mum;;;'],
  ['山田 太郎', '山田;太郎;;;'],
  ['김민준', '김;민준;;;'],
  ['王小明', ';王小明;;;'],
])('a new card named %s has the parts %s', async (formatted_name, parts) => {
  const { contact, notes } = await edits.create({ formatted_name });
  expect([contact.name, notes]).toEqual([formatted_name, undefined]);
  expect(edits.stored()).toContain(`N:${parts}`);
});

test.each<[object, string[]]>([
  [{ organization: 'Acme' }, ['FN:Acme', 'N:;;;;', 'ORG:Acme', 'X-ABShowAs:COMPANY']],
  [
    { formatted_name: 'Acme Pipes', organization: 'Acme Pipes' },
    ['FN:Acme Pipes', 'N:;;;;', 'ORG:Acme Pipes', 'X-ABShowAs:COMPANY'],
  ],
  [{ formatted_name: 'Acme GmbH' }, ['FN:Acme GmbH', 'N:;;;;', 'ORG:Acme GmbH', 'X-ABShowAs:COMPANY']],
  [{ formatted_name: 'Mia Holt', organization: 'Acme' }, ['FN:Mia Holt', 'N:Holt;Mia;;;', 'ORG:Acme']],
  [{ formatted_name: 'Mia Holt', name_prefix: 'Dr.' }, ['FN:Mia Holt', 'N:Holt;Mia;;Dr.;']],
  [{ formatted_name: 'Mia Holt', family_name: 'Holt' }, ['FN:Mia Holt', 'N:Holt;Mia;;;']],
])('a new card of %j', async (fields, lines) => {
  await edits.create(fields);
  expect(edits.stored()).toEqual(lines);
});

describe('other places that hold the name', () => {
  const COMPANY = ['FN:Acme', 'N:;;;;', 'ORG:Acme', 'X-ABShowAs:COMPANY'];

  edits.testEach([
    [
      'a whole name in the family name is split',
      ['FN:Ada Roe', 'N:Ada Roe;;;;'],
      { given_name: 'Ada' },
      ['FN:Ada Roe', 'N:Roe;Ada;;;'],
      [DERIVED],
    ],
    [
      "a company's name in N follows",
      ['FN:Acme', 'N:Acme;;;;', 'ORG:Acme'],
      { organization: 'Zenith' },
      ['FN:Zenith', 'N:Zenith;;;;', 'ORG:Zenith'],
    ],
    [
      "a company's organization is named when only its display name changes",
      COMPANY,
      { formatted_name: 'Zenith' },
      ['FN:Zenith', ...COMPANY.slice(1)],
      [/organization was left/],
    ],
    [
      'the order of the parts goes when one is added',
      [V4, 'FN:Ada Roe', 'N;JSCOMPS=";1;0":Roe;Ada;;;'],
      { name_prefix: 'Dr.' },
      ['FN:Dr. Ada Roe', 'N:Roe;Ada;;Dr.;'],
      [/JSCOMPS/],
    ],
    [
      "Apple's pronunciation stays",
      ['X-PRONUNCIATION-LAST-NAME:Hoult'],
      STEIN,
      ['FN:Mira Stein', N_STEIN, 'X-PRONUNCIATION-LAST-NAME:Hoult'],
      [/^Left.*X-PRONUNCIATION-LAST-NAME/],
    ],
    [
      'a phonetic name stays on a card without parts',
      ['FN:Ada Roe', 'X-PHONETIC-LAST-NAME:Row'],
      { formatted_name: 'Ada Stein' },
      ['FN:Ada Stein', 'X-PHONETIC-LAST-NAME:Row'],
      [/^Left.*phonetic_family_name/],
    ],
  ]);
});

describe('a display name that reads right for the new parts', () => {
  const TIM = { given_name: 'Tim', family_name: 'Okoro' };
  const [SWAPPED, RIGHT] = ['N:Tim;Okoro;;;', 'N:Okoro;Tim;;;'];
  const stays = (name: string): Row => [`${name} stays`, [`FN:${name}`, SWAPPED], TIM, [`FN:${name}`, RIGHT]];

  edits.testEach([
    ...['Tim Okoro', 'Okoro\\, Tim', 'Tim OKORO', 'Uncle Tim Okoro (Choir)', 'Tim B. Okoro'].map(stays),
    ['one that was swapped too follows', ['FN:Okoro Tim', SWAPPED], TIM, ['FN:Tim Okoro', RIGHT], [TURNED]],
    [
      'unless it is given',
      ['FN:Okoro Tim', SWAPPED],
      { ...TIM, formatted_name: 'Okoro Tim' },
      ['FN:Okoro Tim', RIGHT],
    ],
    [
      'a part may change on the way',
      ['FN:Tim Okoro', SWAPPED],
      { ...TIM, given_name: 'Timothy' },
      ['FN:Timothy Okoro', 'N:Okoro;Timothy;;;'],
    ],
    ['or both change their case', ['FN:TIM OKORO', 'N:TIM;OKORO;;;'], TIM, ['FN:Tim Okoro', RIGHT]],
    [
      'so does the initial of a middle name',
      ['FN:Mia T. Holt', 'N:Holt;Mia;Tess;;'],
      { clear: ['additional_names'] },
      ['FN:Mia Holt', 'N:Holt;Mia;;;'],
    ],
    ['also around a comma', ['FN:Tim\\, Okoro', SWAPPED], TIM, ['FN:Okoro\\, Tim', RIGHT], [TURNED]],
    [
      'without spaces, the family name is first',
      ['FN:山田太郎', 'N:太郎;山田;;;'],
      { given_name: '太郎', family_name: '山田' },
      ['FN:山田太郎', 'N:山田;太郎;;;'],
    ],
    [
      'a word moves from one part to another',
      ['FN:Aunt Ana Ruiz Sol', 'N:Sol;Ana;Ruiz;;'],
      { family_name: 'Ruiz Sol', clear: ['additional_names'] },
      ['FN:Aunt Ana Ruiz Sol', 'N:Ruiz Sol;Ana;;;'],
    ],
    [
      'a part catches up with it',
      ['FN:Mira Holt Stein', HOLT],
      { family_name: 'Holt Stein' },
      ['FN:Mira Holt Stein', 'N:Holt Stein;Mira;;;'],
    ],
    [
      'a word that a part loses goes',
      ['FN:Mia Holt Roe', 'N:Holt Roe;Mia;;;'],
      { family_name: 'Holt' },
      ['FN:Mia Holt', 'N:Holt;Mia;;;'],
    ],
    [
      'a new spelling is taken over',
      ['FN:Mia holt', 'N:holt;Mia;;;'],
      { family_name: 'Holt' },
      ['FN:Mia Holt', 'N:Holt;Mia;;;'],
    ],
  ]);
});

describe('a word that is in two parts', () => {
  const LEE = 'N:Lee;Lee;;;';
  const renamed = (from: string, to: string): Row => [
    `${from} becomes ${to}`,
    [`FN:${from}`, LEE],
    { family_name: 'Kim' },
    [`FN:${to}`, 'N:Kim;Lee;;;'],
  ];
  edits.testEach([
    renamed('Lee Lee', 'Lee Kim'),
    renamed('Aunt Lee Lee', 'Aunt Lee Kim'),
    renamed('Lee\\, Lee', 'Kim\\, Lee'),
    renamed('Aunt Lee\\, Lee', 'Aunt Kim\\, Lee'),
    [
      'the given name is the first',
      ['FN:Aunt Lee Lee', LEE],
      { given_name: 'Mia' },
      ['FN:Aunt Mia Lee', 'N:Lee;Mia;;;'],
    ],
    [
      'inside a longer part',
      ['FN:Aunt Mary Lee Lee', 'N:Lee;Mary Lee;;;'],
      { family_name: 'Kim' },
      ['FN:Aunt Mary Lee Kim', 'N:Kim;Mary Lee;;;'],
    ],
    [
      'once, it stays',
      ['FN:Aunt Lee', LEE],
      { family_name: 'Kim' },
      ['FN:Aunt Lee', 'N:Kim;Lee;;;'],
      [STAYED],
    ],
  ]);
});

describe('nickname is the whole list', () => {
  const LOSES = /loses 1 of its 2 nicknames/;
  const ANDROID = 'X-ANDROID-CUSTOM:vnd.android.cursor.item/nickname;';
  edits.testEach([
    [
      'a list replaces a list',
      ['NICKNAME:Al,Bo'],
      { nickname: 'Bo, Cy' },
      ['NICKNAME:Bo', 'NICKNAME:Cy'],
      [LOSES],
    ],
    ['one is dropped', ['NICKNAME:Al', 'NICKNAME:Bo'], { nickname: 'Al' }, ['NICKNAME:Al'], [LOSES]],
    [
      'one is added, and the others keep their lines',
      ['nickname:Al', 'NICKNAME;TYPE=work:Bo'],
      { nickname: 'Al,Bo, Cy, Bo,' },
      ['nickname:Al', 'NICKNAME;TYPE=work:Bo', 'NICKNAME:Cy'],
    ],
    [
      'one that moves up keeps its label',
      ['NICKNAME;TYPE=work:Al', 'a.NICKNAME:Bo', 'a.X-ABLabel:School'],
      { nickname: 'Bo' },
      ['a.NICKNAME:Bo', 'a.X-ABLabel:School'],
      [LOSES],
    ],
    [
      'the order changes',
      ['NICKNAME:Al', 'NICKNAME:Bo'],
      { nickname: 'Bo, Al' },
      ['NICKNAME:Bo', 'NICKNAME:Al'],
    ],
    [
      'each spelling follows',
      [`${ANDROID}Al;1`, 'NICKNAME:Al'],
      { nickname: 'Bo' },
      [`${ANDROID}Bo;1`, 'NICKNAME:Bo'],
    ],
    ['one replaces one', ['NICKNAME:Al'], { nickname: 'Bo' }, ['NICKNAME:Bo']],
    [
      "Android's line holds one",
      [`${ANDROID}Al;1`],
      { nickname: 'Bo, Cy' },
      [`${ANDROID}Bo;1`, 'NICKNAME:Cy'],
    ],
  ]);
  edits.testRefusals([[['NICKNAME:Al'], { nickname: ' , ' }, /nickname is blank/]]);

  test('previous gives it back', async () => {
    const { contact, previous } = await edits.update(['NICKNAME:Al,Bo'], { nickname: 'Cy' });
    const restored = await edits.call('update_contact', { id: contact.id, ...previous });
    expect(restored.contact.nicknames).toEqual(['Al', 'Bo']);
  });
});
