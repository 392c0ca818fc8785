import { describe, expect, test } from 'vitest';
import { useEdits, V4 } from './rig.ts';

const edits = useEdits();
const add = (field: string, ...entries: object[]) => ({ add: { [field]: entries } });
const phone = (entry: object) => add('phones', entry);
const ADJUSTED = /replaces to change the spelling/;

describe('twins', () => {
  const [WORK, FAX] = ['TEL;TYPE=WORK:030 5550100', 'TEL;TYPE=FAX:030 5550100'] as const;
  const renumbered = (line: string) => line.replace('5550100', '5550999');
  const renumber = (tags: object) => phone({ value: '030 5550999', replaces: '030 5550100', ...tags });
  const LABELLED = [
    'a.EMAIL:m@x.example',
    'a.X-ABLabel:Choir (old)',
    'b.EMAIL:m@x.example',
    'b.X-ABLabel:Shop',
  ];

  edits.testEach([
    ['types choose one', [WORK, FAX], renumber({ types: ['fax'] }), [WORK, renumbered(FAX)]],
    ['with neither, each keeps its own', [WORK, FAX], renumber({}), [renumbered(WORK), renumbered(FAX)]],
    [
      'the one with just those types wins, and a chosen one keeps its others',
      [V4, 'TEL;TYPE="work,voice":030 5550100', 'TEL;TYPE="work,fax":030 5550100'],
      renumber({ types: ['office'] }),
      ['TEL;TYPE="work,voice":030 5550999', 'TEL;TYPE="work,fax":030 5550100'],
    ],
    [
      'in another spelling too',
      [WORK, 'TEL;TYPE=FAX:+49 30 5550100'],
      renumber({ types: ['fax'] }),
      [WORK, renumbered(FAX)],
    ],
    [
      'a label chooses one',
      LABELLED,
      add('emails', { value: 'n@x.example', label: 'Shop', replaces: 'm@x.example' }),
      LABELLED.with(2, 'b.EMAIL:n@x.example'),
    ],
    [
      'a choice in brackets leaves the types free to change',
      [WORK, FAX],
      renumber({ types: ['home'], replaces: '030 5550100 (fax)' }),
      [WORK, 'TEL;TYPE=HOME:030 5550999'],
      [/loses a type/],
    ],
    [
      'a replacement can make one',
      [WORK, renumbered(FAX)],
      phone({ value: '030 5550100', replaces: '030 5550999' }),
      [WORK, FAX],
    ],
    [
      'a new spelling makes no double',
      ['TEL:030 5550100', 'TEL:+49305550100'],
      phone({ value: '+49305550100', replaces: '030 5550100' }),
      ['TEL:+49305550100'],
      [/in phones already/],
    ],
    ['remove takes all', [WORK, FAX], { remove: { phones: ['030 5550100'] } }, []],
    ['or one by its type', [WORK, FAX], { remove: { phones: ['030 5550100 (fax)'] } }, [WORK]],
    ['of a number with brackets', [WORK, FAX], { remove: { phones: ['(030) 5550100 (Work)'] } }, [FAX]],
    ['or by its label', LABELLED, { remove: { emails: ['m@x.example (Choir (old))'] } }, LABELLED.slice(2)],
    [
      'a value may end in brackets itself',
      ['X-SPOUSE:Tom', 'X-MANAGER:Tom (spouse)'],
      { remove: { related: ['Tom (spouse)'] } },
      ['X-SPOUSE:Tom'],
    ],
    [
      'an add finds the one that it means',
      [WORK, FAX],
      phone({ value: '030 5550100', types: ['fax'], label: 'Hall' }),
      [WORK, `item1.${FAX}`, 'item1.X-ABLabel:Hall'],
      [/gets a label/, ADJUSTED],
    ],
  ]);
  edits.testRefusals([
    [[WORK, FAX], renumber({ types: ['home'] }), /replaces matches several entries with one value/],
    [
      [WORK, 'TEL;TYPE=WORK,FAX:030 5550100', 'TEL;TYPE=HOME,FAX:030 5550100'],
      renumber({ types: ['fax'] }),
      /several entries/,
    ],
    [
      [WORK, FAX],
      { remove: { phones: ['030 5550100 (home)'] } },
      /in brackets that no entry with this value has/,
    ],
    [
      ['TEL:+44 7700 900111', 'TEL:+1 770 090 0111'],
      { remove: { phones: ['7700900111'] } },
      /matches 2 different values/,
    ],
  ]);

  test.each([
    [{ label: 'Office' }, { label: 'Signal' }],
    [{ label: 'Office' }, { label: 'Work' }],
    [{ types: ['work'] }, { types: ['work', 'fax'] }],
  ])('a new card keeps both %j and %j', async (...tags) => {
    const phones = tags.map((each) => ({ value: '030 5550100', ...each }));
    expect((await edits.create({ given_name: 'Mira', phones })).contact.phones).toEqual(phones);
  });
});

describe('where the label is part of the entry', () => {
  const TOM = ['item1.X-ABRELATEDNAMES:Tom', 'item1.X-ABLabel:_$!<Father>!$_'];
  const SON = ['item2.X-ABRELATEDNAMES:Tom', 'item2.X-ABLabel:Son'];
  const handle = (entry: object) => add('instant_messaging', entry);
  const JABBER = ['item1.IMPP;X-SERVICE-TYPE=Jabber:xmpp:m@x.example', 'X-JABBER:m@x.example'];

  edits.testEach([
    ['a son is not the father', TOM, add('related', { value: 'Tom', label: 'Son' }), [...TOM, ...SON]],
    [
      'nor when he is given as a type',
      TOM,
      add('related', { value: 'Tom', types: ['Son'] }),
      [...TOM, ...SON],
    ],
    [
      'nor in vCard 4.0',
      [V4, 'RELATED;VALUE=text;TYPE=parent:Tom'],
      add('related', { value: 'Tom', types: ['child'] }),
      ['RELATED;VALUE=text;TYPE=parent:Tom', 'RELATED;VALUE=text;TYPE=child:Tom'],
    ],
    [
      'a new relation leaves no line that says the old one',
      ['X-SPOUSE:Tom'],
      add('related', { value: 'Tom', label: 'Friend', replaces: 'Tom' }),
      ['item1.X-ABRELATEDNAMES:Tom', 'item1.X-ABLabel:_$!<Friend>!$_'],
      [/label is replaced/],
    ],
    [
      'Telegram is not Skype',
      ['X-SKYPE:mira77'],
      handle({ value: 'mira77', label: 'Telegram' }),
      ['X-SKYPE:mira77', 'IMPP;X-SERVICE-TYPE=Telegram:x-apple:mira77'],
    ],
    [
      'nor when only its scheme says so',
      [V4, 'IMPP:skype:mira77'],
      handle({ value: 'mira77', label: 'Telegram' }),
      ['IMPP:skype:mira77', 'IMPP;SERVICE-TYPE=Telegram:x-apple:mira77'],
    ],
    [
      'a known service has its scheme',
      [],
      handle({ value: 'mira 77', label: 'Skype' }),
      ['IMPP;X-SERVICE-TYPE=Skype:skype:mira%2077'],
    ],
    [
      'a new handle keeps the scheme, on each line',
      JABBER,
      handle({ value: 'n@x.example', replaces: 'm@x.example' }),
      JABBER.map((line) => line.replace('m@', 'n@')),
    ],
    [
      "Apple's two lines for one handle go together",
      JABBER,
      { remove: { instant_messaging: ['m@x.example'] } },
      [],
    ],
    [
      'another service changes the scheme',
      ['IMPP;X-SERVICE-TYPE=Skype;TYPE=HOME:skype:mira77'],
      handle({ value: 'mira77', label: 'Signal', replaces: 'mira77' }),
      ['IMPP;X-SERVICE-TYPE=Signal;TYPE=HOME:x-apple:mira77'],
    ],
  ]);

  test('the same handle on the same service is there already', async () => {
    const result = await edits.update(['IMPP:skype:mira77'], handle({ value: 'mira77' }));
    expect([result.changed_fields, edits.writes()]).toEqual([undefined, []]);
  });
});

describe('an add that only changes an entry', () => {
  edits.testEach([
    [
      'says that a type is added',
      ['TEL:01725550666'],
      phone({ value: '+49 172 5550666', types: ['work'] }),
      ['TEL;TYPE=WORK:01725550666'],
      [/a type is added/, ADJUSTED],
    ],
    [
      'says that a label is replaced',
      ['a.URL:x.example', 'a.X-ABLabel:Old'],
      add('urls', { value: 'x.example', label: 'New' }),
      ['a.URL:x.example', 'a.X-ABLabel:New'],
      [/label is replaced/, ADJUSTED],
    ],
  ]);

  test('or that changes nothing, still names replaces', async () => {
    const { notes } = await edits.update(['TEL:01725550666'], phone({ value: '+49 172 5550666' }));
    expect(notes).toContainEqual(expect.stringMatching(ADJUSTED));
    expect(edits.writes()).toEqual([]);
  });
});

describe("a number's WhatsApp id", () => {
  const WHATSAPP = ['item1.TEL;waid=491515550100:+49 151 5550100', 'item1.X-ABLabel:Mobile'];
  const replaces = '+49 151 5550100';
  edits.testEach([
    [
      'goes with it',
      WHATSAPP,
      phone({ value: '+49 151 5550999', replaces }),
      WHATSAPP.with(0, 'item1.TEL:+49 151 5550999'),
      [/WAID/],
    ],
    [
      'stays when it is only spelled anew',
      WHATSAPP,
      phone({ value: '+491515550100', replaces }),
      WHATSAPP.with(0, 'item1.TEL;waid=491515550100:+491515550100'),
    ],
  ]);
});

describe('preferred', () => {
  const ONLY = /it is no longer preferred/;
  edits.testEach([
    [
      'moves to the entry that is there',
      ['TEL;TYPE=CELL,PREF:1', 'TEL:2'],
      phone({ value: '2', preferred: true }),
      ['TEL;TYPE=CELL:1', 'TEL;TYPE=PREF:2'],
      [ONLY, /becomes preferred/, ADJUSTED],
    ],
    [
      'moves to a new one, and leaves lower ranks and other lists alone',
      [V4, 'EMAIL;PREF=1:a@x.example', 'EMAIL;PREF=2:b@x.example', 'TEL;PREF=1:1'],
      add('emails', { value: 'c@x.example', preferred: true }),
      ['EMAIL:a@x.example', 'EMAIL;PREF=2:b@x.example', 'TEL;PREF=1:1', 'EMAIL;PREF=1:c@x.example'],
      [ONLY],
    ],
    [
      'settles two that were',
      ['VERSION:2.1', 'TEL;PREF:1', 'TEL;HOME;PREF:2'],
      phone({ value: '1', preferred: true }),
      ['TEL;PREF:1', 'TEL;HOME:2'],
      [ONLY],
    ],
    [
      'moves with a replacement',
      ['ADR;type=pref:;;1 Dock;;;;', 'ADR:;;2 Dock;;;;'],
      add('addresses', { street: '3 Dock', preferred: true, replaces: '2 Dock' }),
      ['ADR:;;1 Dock;;;;', 'ADR;TYPE=PREF:;;3 Dock;;;;'],
      [ONLY],
    ],
  ]);
});

describe('types and label of a replaced entry', () => {
  const relabel = (label: string) => add('related', { value: 'Tom', label, replaces: 'Tom' });
  const PARENT = [V4, 'RELATED;TYPE=parent;VALUE=text:Tom'];
  const AS_WORK = phone({ value: '2', types: ['work'], replaces: '1' });

  edits.testEach([
    ['a type that goes is named', ['TEL;TYPE=HOME,WORK:1'], AS_WORK, ['TEL;TYPE=WORK:2'], [/loses a type/]],
    ['unless apps add it by themselves', ['TEL;TYPE=VOICE,WORK:1'], AS_WORK, ['TEL;TYPE=WORK:2']],
    [
      'a label that hides the new type is named',
      ['item1.TEL:1', 'item1.X-ABLabel:Cabin'],
      AS_WORK,
      ['item1.TEL;TYPE=WORK:2', 'item1.X-ABLabel:Cabin'],
      [/^Left.*label/],
    ],
    [
      "Nextcloud's type for the old service goes",
      ['IMPP;TYPE=SKYPE,HOME:mira77'],
      add('instant_messaging', { value: 'mira77', label: 'Telegram', replaces: 'mira77' }),
      ['IMPP;X-SERVICE-TYPE=Telegram;TYPE=HOME:x-apple:mira77'],
      [/type is dropped/],
    ],
    [
      'so does the type of another relation',
      PARENT,
      relabel('Son'),
      ['item1.RELATED;VALUE=text;TYPE=child:Tom', 'item1.X-ABLabel:Son'],
      [/type is dropped/],
    ],
    [
      'a type that covers the label stays',
      PARENT,
      relabel('Father'),
      ['item1.RELATED;TYPE=parent;VALUE=text:Tom', 'item1.X-ABLabel:_$!<Father>!$_'],
      [/value: it gets a label/],
    ],
    [
      "so does one beside a person's own word",
      PARENT,
      relabel('Pops'),
      ['item1.RELATED;TYPE=parent;VALUE=text:Tom', 'item1.X-ABLabel:Pops'],
      [/value: it gets a label/],
    ],
    [
      "the card's own type is written in one case",
      ['TEL;TYPE=Büro:1'],
      phone({ value: '2', types: ['Büro'] }),
      ['TEL;TYPE=Büro:1', 'TEL;TYPE=BÜRO:2'],
    ],
  ]);
});

describe('a relation is written as the apps of the card read it', () => {
  const related = (entry: object) => add('related', { value: 'Tom', ...entry });
  const android = (rest: string) => `X-ANDROID-CUSTOM:vnd.android.cursor.item/relation;${rest};;;;;;;;;;;;`;
  const KIM = android('Kim;13;');

  edits.testEach([
    [
      'vCard 4.0 gets the type of its label',
      [V4],
      related({ label: 'Spouse' }),
      ['item1.RELATED;VALUE=text;TYPE=spouse:Tom', 'item1.X-ABLabel:_$!<Spouse>!$_'],
    ],
    [
      'or the type that covers it',
      [V4],
      related({ types: ['daughter', 'emergency'] }),
      ['item1.RELATED;VALUE=text;TYPE=child;TYPE=emergency:Tom', 'item1.X-ABLabel:daughter'],
    ],
    [
      'once',
      [V4],
      related({ label: 'Father', types: ['parent'] }),
      ['item1.RELATED;VALUE=text;TYPE=parent:Tom', 'item1.X-ABLabel:_$!<Father>!$_'],
    ],
    [
      "and none for a person's own word",
      [V4],
      related({ label: 'Pops' }),
      ['item1.RELATED;VALUE=text:Tom', 'item1.X-ABLabel:Pops'],
    ],
    [
      "a vendor's line that is relabelled gets it too",
      [V4, 'X-SPOUSE:Tom'],
      related({ label: 'Friend', replaces: 'Tom' }),
      ['item1.RELATED;VALUE=text;TYPE=friend:Tom', 'item1.X-ABLabel:_$!<Friend>!$_'],
      [/label is replaced/],
    ],
    ["Android's has its number", [KIM], related({ label: 'father' }), [KIM, android('Tom;5;')]],
    ['or its own word', [KIM], related({ label: 'Pops' }), [KIM, android('Tom;0;Pops')]],
    [
      'and is relabelled in its own line',
      [KIM],
      related({ value: 'Kim', label: 'Friend', replaces: 'Kim' }),
      [android('Kim;6;')],
      [/label is replaced/],
    ],
  ]);
});

describe('a category', () => {
  const TENNIS = ['CATEGORIES:tennis', 'CATEGORIES:Tennis,Friends'];
  edits.testEach([
    [
      'goes from every line, in any case',
      TENNIS,
      { remove: { categories: ['Tennis'] } },
      ['CATEGORIES:Friends'],
    ],
    [
      'and with or without accents',
      ['CATEGORIES:Café,CAFE,Go'],
      { remove: { categories: ['cafe'] } },
      ['CATEGORIES:Go'],
    ],
    [
      'is spelled anew by removing and adding it',
      TENNIS,
      { remove: { categories: ['tennis'] }, add: { categories: ['TENNIS'] } },
      ['CATEGORIES:Friends,TENNIS'],
    ],
  ]);

  test('that is removed no longer lists the card', async () => {
    await edits.update(TENNIS, { remove: { categories: ['Tennis'] } });
    expect((await edits.call('list_contacts', { category: 'Tennis' })).count).toBe(0);
  });
});

test("the question quotes the caller's entry, and nothing that a replaced one keeps", async () => {
  await edits.update(['a.TEL;TYPE=HOME:1', 'a.X-ABLabel:Cabin', 'TEL;TYPE=PREF:2', 'ADR:;;1 Dock;Alby;;;'], {
    add: {
      phones: [
        { value: '3', replaces: '1', preferred: true },
        { value: '4', label: 'Hut' },
        { value: '4', label: 'Boat' },
      ],
      addresses: [{ postal_code: '111', replaces: '1 Dock' }],
    },
  });
  const question = String(edits.questions().at(-1));
  expect(question.match(/(?<=“).*(?=”)/g)).toEqual(['3 (preferred)', '4 (Hut)', '4 (Boat)', '111']);
  expect(question).not.toMatch(/Cabin|Dock|Alby/);
});
