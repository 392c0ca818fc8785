import { describe, expect, test } from 'vitest';
import { useEdits, V4 } from './rig.ts';

const edits = useEdits();
const address = (parts: object) => ({ add: { addresses: [parts] } });

const ALBY = ';;4 Old Lane;Alby;;111;';
const LYON = ';;9 Rue Neuve;Lyon;;;';
const MOVE = address({ street: '9 Rue Neuve', locality: 'Lyon', replaces: '4 Old Lane' });
const WHOLE = /loses its postal_code\.$/;
const HOME = [`ADR;TYPE=home:${ALBY}`, 'LABEL;TYPE=home:4 Old Lane\\nAlby'];
const WORK = ['ADR;TYPE=work:;;14 Old Lane;Ness;;;', 'LABEL;TYPE=work:14 Old Lane\\nNess'];
const APPLE = [
  `item1.ADR:${ALBY}Sweden`,
  'item1.X-ABADR:se',
  'item1.X-APPLE-SUBLOCALITY:Norr',
  'item1.X-ABLabel:Cabin',
];
const DETAILED = `ADR;GEO="geo:1,2";CC=SE:${ALBY};;;2;4;Old Lane;;;;;;`;

describe('what describes an address goes with it', () => {
  edits.testEach([
    [
      'the LABEL parameter',
      [V4, `ADR;LABEL="4 Old Lane^nAlby";TYPE=home:${ALBY}`],
      MOVE,
      [`ADR;TYPE=home:${LYON}`],
      [WHOLE, /goes with it: LABEL\.$/],
    ],
    [
      'its LABEL line, on a move',
      [...HOME, ...WORK],
      MOVE,
      [`ADR;TYPE=home:${LYON}`, ...WORK],
      [WHOLE, /LABEL/],
    ],
    [
      'its LABEL line, on removal',
      [...WORK, ...HOME],
      { remove: { addresses: ['4 Old Lane'] } },
      WORK,
      [/LABEL/],
    ],
    ['every LABEL line, on clearing', [...HOME, ...WORK], { clear: ['addresses'] }, [], [/LABEL/]],
    [
      'the LABEL line that prints it, among two of one type',
      [...HOME, ...WORK.map((line) => line.replace('work', 'home'))],
      { remove: { addresses: ['14 Old Lane'] } },
      HOME,
      [/LABEL/],
    ],
    [
      'a LABEL line that abbreviates it',
      [`ADR;TYPE=HOME:${ALBY}`, 'LABEL;TYPE=HOME,PREF:4 Old Ln'],
      { remove: { addresses: ['4 Old Lane'] } },
      [],
      [/LABEL/],
    ],
    [
      'but not a LABEL that is an address of its own',
      [...HOME, 'LABEL;TYPE=work:1 Dock'],
      MOVE,
      [`ADR;TYPE=home:${LYON}`, 'LABEL;TYPE=work:1 Dock'],
      [WHOLE, /LABEL/],
    ],
    [
      "Outlook's encoded LABEL",
      ['VERSION:2.1', `ADR;HOME:${ALBY}`, 'LABEL;HOME;ENCODING=QUOTED-PRINTABLE:4 Old Lane=0D=0AAlby'],
      MOVE,
      [`ADR;HOME:${LYON}`],
      [WHOLE, /LABEL/],
    ],
    [
      "Apple's country code and district, but not its label",
      APPLE,
      MOVE,
      [`item1.ADR:${LYON}`, 'item1.X-ABLabel:Cabin'],
      [/postal_code, country/, /X-ABADR, X-APPLE-SUBLOCALITY/],
    ],
    [
      "Apple's lines, in a group that a number shares",
      [...APPLE, 'item1.TEL:1'],
      { clear: ['addresses'] },
      ['item1.X-ABLabel:Cabin', 'item1.TEL:1'],
      [/X-ABADR/],
    ],
    [
      "Google's eighth component",
      [`ADR:${ALBY};4 Old Lane\\nAlby`],
      MOVE,
      [`ADR:${LYON}`],
      [WHOLE, /past the seventh/],
    ],
    [
      "RFC 9554's components and parameters",
      [V4, DETAILED],
      MOVE,
      [`ADR:${LYON}`],
      [WHOLE, /GEO, CC, the ADR parts past/],
    ],
    [
      "the card's GEO, where it has one address",
      [`ADR:${ALBY}`, 'GEO:1;2'],
      MOVE,
      [`ADR:${LYON}`],
      [WHOLE, /goes with it: GEO/],
    ],
    [
      'but not a GEO that may be that of another',
      [`ADR:${ALBY}`, 'ADR:;;1 Dock;;;;', 'GEO:1;2'],
      MOVE,
      [`ADR:${LYON}`, 'ADR:;;1 Dock;;;;', 'GEO:1;2'],
      [WHOLE, /Left as it is.*GEO/],
    ],
  ]);
});

describe('corrections', () => {
  const FLAT = 'ADR:;Flat 4;1 Main St;;CA;90210;USA';
  edits.testEach([
    [
      'the same street changes only the given parts',
      [FLAT],
      address({ street: '1 Main St', locality: 'Beverly Hills', replaces: '1 Main St' }),
      [FLAT.replace(';;', ';Beverly Hills;')],
    ],
    [
      'so does the same street in another town',
      [`ADR:${ALBY}`],
      address({ street: '4 Old Lane', locality: 'Ness', replaces: '4 Old Lane' }),
      ['ADR:;;4 Old Lane;Ness;;111;'],
      [/keeps the parts.*: postal_code\.$/],
    ],
    [
      'another street keeps the other parts, and names them',
      [FLAT],
      address({ street: '2 Side St', replaces: '1 Main St' }),
      [FLAT.replace('1 Main', '2 Side')],
      [/keeps the parts.*: extended, region, postal_code, country\.$/],
    ],
    [
      'also in the same town, however that is spelled',
      ['ADR:;;Weg 1;München;;80331;'],
      address({ street: 'Allee 2', locality: 'munchen', replaces: 'Weg 1' }),
      ['ADR:;;Allee 2;munchen;;80331;'],
      [/keeps the parts.*postal_code/],
    ],
    [
      'a new postcode outdates the printed form, but not the place',
      [V4, DETAILED.replace('ADR', 'ADR;LABEL=old')],
      address({ postal_code: '222', replaces: '4 Old Lane' }),
      [DETAILED.replace('111', '222')],
      [/goes with it: LABEL\.$/, /Left as it is.*GEO, CC/],
    ],
    [
      'a part that is filled in outdates the printed form too',
      HOME,
      address({ street: '4 Old Lane', country: 'Sweden' }),
      [`ADR;TYPE=home:${ALBY}Sweden`],
      [/goes with it: LABEL/, /missing parts are filled in/],
    ],
    [
      'a label leaves the companions in their group',
      [`item1.ADR;LABEL=x:${ALBY}`, 'item1.X-ABADR:se'],
      address({ street: '4 Old Lane', label: 'Cabin', replaces: '4 Old Lane' }),
      [`item1.ADR;LABEL=x:${ALBY}`, 'item1.X-ABLabel:Cabin', 'item1.X-ABADR:se'],
      [/gets a label/],
    ],
    [
      'a LABEL line follows the types',
      HOME,
      address({ street: '4 Old Lane', types: ['work'], replaces: '4 Old Lane' }),
      HOME.map((line) => line.replace('home', 'WORK')),
      [/a type is added, a type is dropped/],
    ],
    [
      'without replaces, another postcode is another address',
      [`ADR:${ALBY}`],
      address({ street: '4 Old Lane', postal_code: '222' }),
      [`ADR:${ALBY}`, 'ADR:;;4 Old Lane;;;222;'],
      [/give its street as replaces/],
    ],
  ]);
});

describe('one address as home and as work', () => {
  const BOTH = [...HOME, ...HOME.map((line) => line.replace('home', 'work'))];
  edits.testEach([
    [
      'types choose one, with its own LABEL',
      BOTH,
      address({ street: '9 New Road', types: ['work'], replaces: '4 Old Lane' }),
      [...HOME, 'ADR;TYPE=work:;;9 New Road;Alby;;111;'],
      [/LABEL/, /keeps the parts/],
    ],
    [
      'without types, both move',
      [...BOTH, 'GEO:1;2'],
      MOVE,
      [`ADR;TYPE=home:${LYON}`, `ADR;TYPE=work:${LYON}`],
      [WHOLE, /LABEL, GEO/],
    ],
    ['one is removed', BOTH, { remove: { addresses: ['4 Old Lane (work)'] } }, HOME, [/LABEL/]],
  ]);
});

describe('a street of several lines', () => {
  const LINES = 'ADR:;;Flat 2\\n4 Old Lane;Alby;;;';
  test('is shown with commas', async () => {
    expect((await edits.get([LINES])).addresses).toEqual([
      { street: 'Flat 2, 4 Old Lane', locality: 'Alby' },
    ]);
  });

  edits.testEach(
    ['Flat 2, 4 Old Lane', 'Flat 2 4 Old Lane', 'Flat 2\n4 Old Lane'].map((street) => [
      `matches, and keeps its lines, as ${JSON.stringify(street)}`,
      [LINES],
      address({ street, postal_code: '111', replaces: street }),
      [LINES.replace('Alby;;', 'Alby;;111')],
    ]),
  );
});

test('a printed address is never the label', async () => {
  const { addresses } = await edits.get([V4, `ADR;LABEL="4 Old Lane^nAlby":${ALBY}`]);
  expect(addresses).toEqual([{ street: '4 Old Lane', locality: 'Alby', postal_code: '111' }]);
});

test('the old address is in previous, and in no note', async () => {
  const { previous, notes } = await edits.update(APPLE, MOVE);
  expect(previous).toEqual({
    addresses: [
      { street: '4 Old Lane', locality: 'Alby', postal_code: '111', country: 'Sweden', label: 'Cabin' },
    ],
  });
  expect([...notes, ...edits.questions()].join()).not.toMatch(/Old Lane|Alby|Sweden|Norr|Cabin/);
});

describe('lines beside an address', () => {
  const OTHER = 'LABEL;TYPE=work:77 Summer Road\\nVisby';
  const FORMS = [
    V4,
    'ADR;ALTID=1;LANGUAGE=en:;;4 Old Lane;Alby;;;',
    'ADR;ALTID=1;LANGUAGE=sv:;;Gamla 4;Alby;;;',
  ];
  const REMOVE = { remove: { addresses: ['4 Old Lane'] } };

  edits.testEach([
    ['a LABEL without an ADR outlasts the last address', [`ADR;TYPE=home:${ALBY}`, OTHER], REMOVE, [OTHER]],
    ['but not the clearing of the list', [`ADR;TYPE=home:${ALBY}`, OTHER], { clear: ['addresses'] }, []],
    [
      'a LABEL that prints no address stays, as an address of its own',
      [`ADR:${ALBY}`, 'LABEL;TYPE=home:Old Ln. 4'],
      MOVE,
      [`ADR:${LYON}`, 'LABEL;TYPE=home:Old Ln. 4'],
      [WHOLE],
    ],
    [
      "any line of Apple's in its group goes",
      [`item1.ADR:${ALBY}`, 'item1.X-APPLE-PLACE:a1'],
      MOVE,
      [`item1.ADR:${LYON}`],
      [WHOLE, /Apple's further/],
    ],
    [
      'its form in another language is named',
      FORMS,
      MOVE,
      [`ADR;ALTID=1;LANGUAGE=en:${LYON}`, ...FORMS.slice(2)],
      [/another language/],
    ],
    ['also on removing', FORMS, REMOVE, FORMS.slice(2), [/another language/]],
    ['but not when both go', FORMS, { clear: ['addresses'] }, []],
    [
      'a new label does not part it from its companions',
      [`item1.ADR:${ALBY}`, 'item1.TZ:+01:00', 'item1.X-ABLabel:Cabin'],
      address({ street: '4 Old Lane', label: 'Hut', replaces: '4 Old Lane' }),
      [`item1.ADR:${ALBY}`, 'item1.TZ:+01:00', 'item1.X-ABLabel:Hut'],
      [/label is replaced/],
    ],
  ]);
});

test('two addresses of a new card on one street are two lines', async () => {
  await edits.create({
    formatted_name: 'Mira Holt',
    addresses: [{ street: '1 Dock' }, { street: '1 Dock', extended: 'Flat 2' }],
  });
  expect(edits.stored()).toEqual(['ADR:;;1 Dock;;;;', 'ADR:;Flat 2;1 Dock;;;;']);
});

describe('an address that is only a LABEL line', () => {
  const PRINTED = 'LABEL;TYPE=home:4 Old Lane\\nAlby';
  edits.testEach([
    ['is cleared', [PRINTED], { clear: ['addresses'] }, []],
    ['is removed as shown', [PRINTED, ...WORK], { remove: { addresses: ['4 Old Lane, Alby'] } }, WORK],
    ['or by its street', [PRINTED, ...WORK], { remove: { addresses: ['4 Old Lane'] } }, WORK],
    ['is replaced by an ADR of its type', [PRINTED], MOVE, [`ADR;TYPE=home:${LYON}`]],
    [
      "also where it is Outlook's",
      ['VERSION:2.1', 'LABEL;HOME;ENCODING=QUOTED-PRINTABLE:4 Old Lane=0D=0AAlby'],
      MOVE,
      ['ADR;HOME;ENCODING=QUOTED-PRINTABLE:;;9=20Rue=20Neuve;Lyon;;;'],
    ],
    [
      'keeps its text when a part is filled in',
      [PRINTED],
      address({ country: 'Sweden', replaces: '4 Old Lane' }),
      ['ADR;TYPE=home:;;4 Old Lane\\nAlby;;;;Sweden'],
    ],
    [
      'takes other types',
      [PRINTED],
      address({ street: '4 Old Lane, Alby', types: ['work'], replaces: '4 Old Lane' }),
      [PRINTED.replace('home', 'WORK')],
      [/a type is added, a type is dropped/],
    ],
    [
      'is not hidden by a new address of its type',
      [PRINTED],
      address({ street: '9 Rue Neuve', locality: 'Lyon', types: ['home'] }),
      ['ADR;TYPE=home:;;4 Old Lane\\nAlby;;;;', PRINTED, `ADR;TYPE=HOME:${LYON}`],
    ],
  ]);

  test('is in previous once it is gone', async () => {
    const { previous } = await edits.update([PRINTED], { clear: ['addresses'] });
    expect(previous).toEqual({ addresses: [{ street: '4 Old Lane, Alby', types: ['home'] }] });
  });
});
