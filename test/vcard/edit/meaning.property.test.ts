// Cards are made of blocks: an entry with its companions, as some app writes it. Each value in a block is a token
// that stands nowhere else, so the test knows whose a line is without asking the editor.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ContactEdit, WritableField } from '../../../src/vcard/fields/model.ts';
import { cardBytes } from '../../../src/vcard/syntax/card.ts';
import { edit, parsed, reread } from '../cards.ts';

const ANDROID = 'X-ANDROID-CUSTOM:vnd.android.cursor.item/';
const QP = 'ENCODING=QUOTED-PRINTABLE';

/** `$` is the value by which a call names the entry, `%` any other token, and `g.` the block's group. */
const LISTS = {
  emails: [
    ['EMAIL;type=INTERNET;type=pref:$@x.example'],
    ['g.email:$@x.example', 'g.X-ABLabel:%'],
    [`EMAIL;${QP}:$=40x.example`],
  ],
  phones: [
    ['g.TEL;waid=%:$', 'g.X-ABLabel:%'],
    ['TEL;VALUE=uri;TYPE="voice,home":tel:$'],
    ['X-MS-TEL;CHARSET=latin1;X-EVOLUTION-E164=%:$'],
  ],
  urls: [['g.URL:$', 'g.X-ABLabel:_$!<HomePage>!$_'], ['URL;\r\n TYPE=work:$']],
  instant_messaging: [['X-SKYPE:$'], ['g.IMPP;X-SERVICE-TYPE=Jabber;X-USERID=%:xmpp:$', 'X-JABBER:$']],
  social_profiles: [
    ['X-SOCIALPROFILE;type=twitter;x-user=%:$'],
    ['SOCIALPROFILE;SERVICE-TYPE=Zoo;USERNAME=%;VALUE=text:$'],
  ],
  related: [
    ['g.X-ABRELATEDNAMES:$', 'g.X-ABLabel:%'],
    [`${ANDROID}relation;$;13;;`],
    ['RELATED;VALUE=text;TYPE=kin:$'],
  ],
  addresses: [
    ['ADR;LABEL="$^n%";GEO="geo:%";TYPE=home:;%;$;%;;%;'],
    ['ADR;TYPE=WORK:;;$;%;%;;%', 'LABEL;TYPE=WORK:$\\n%'],
    ['g.ADR:;;$;%;;%;%', 'g.X-ABADR:%', 'g.X-APPLE-SUBLOCALITY:%', 'g.X-ABLabel:%'],
    ['ADR:;;$;%;;;;$\\, %'],
  ],
  dates: [['g.X-ABDATE:2001-02-03', 'g.X-ABLabel:$'], [`${ANDROID}contact_event;--02-03;0;$;`]],
  categories: [['CATEGORIES:$'], ['categories;X-A=1:$']],
} as const;
type List = keyof typeof LISTS;

const SINGLES = {
  family_name: [
    ['FN:Mira $ (Choir)', 'N;SORT-AS="$,Mira":$;Mira;;;', 'X-EVOLUTION-FILE-AS:$\\, Mira'],
    ['FN:Dr. Mira $', 'SORT-STRING:$'],
  ],
  organization: [['ORG;SORT-AS=%:$'], [`ORG;${QP}:$`]],
  title: [['TITLE;LANGUAGE=en:$', 'TITLE:$']],
  maiden_name: [['X-MAIDENNAME:$']],
  note: [['NOTE:$\\n%', 'NOTE:%']],
} as const;
type Single = keyof typeof SINGLES;

const OTHERS = ['X-CUSTOM1;X-P="a:b":%\\:', 'X-ABUID:%', 'no property', 'PHOTO;ENCODING=b:R0lG\r\n ODlh'];
const TOKEN = /Zq[a-z]+qz/g;

interface Block {
  field?: List | Single;
  value: string;
  lines: string[];
}

const templatesOf = <Field extends string>(table: Record<Field, readonly (readonly string[])[]>) =>
  Object.keys(table)
    .filter((field): field is Field => field in table)
    .map((field) => fc.constantFrom(...table[field]).map((lines) => ({ field, lines })));

const cards = fc
  .record({
    version: fc.constantFrom('3.0', '4.0'),
    singles: fc.tuple(...templatesOf(SINGLES)),
    entries: fc.array(fc.oneof(...templatesOf(LISTS)), { minLength: 6, maxLength: 24, size: 'max' }),
    lineEnds: fc.array(fc.constantFrom('\r\n', '\n', '\r\n\r\n'), { minLength: 7, maxLength: 7 }),
  })
  .map(({ version, singles, entries, lineEnds }) => {
    let count = 0;
    const token = () =>
      `Zq${String(++count).replace(/\d/g, (digit) => 'abcdefghij'.charAt(Number(digit)))}qz`;
    const templates = [...singles, ...entries, { field: undefined, lines: OTHERS }];
    const blocks = templates.map(({ field, lines }, index): Block => {
      const value = token();
      const fill = (line: string) =>
        line
          .replace(/^g\./, `item${index}.`)
          .replace(/(?<![_!])\$|%/g, (mark) => (mark === '$' ? value : token()));
      return {
        field,
        value,
        lines: lines.map((line, at) => fill(line) + lineEnds[(index + at) % lineEnds.length]),
      };
    });
    const lines = blocks.flatMap((block) => block.lines);
    return { blocks, card: parsed(`BEGIN:VCARD\r\nVERSION:${version}\r\n${lines.join('')}END:VCARD\r\n`) };
  });

const isList = (field: string): field is List => field in LISTS;

/** The call, and the blocks that it is about. */
function callOn(block: Block, field: List | Single, action: string, blocks: Block[]): [ContactEdit, Block[]] {
  if (!isList(field)) return [action === 'clear' ? { clear: [field] } : { [field]: 'New' }, [block]];
  const old = field === 'emails' ? `${block.value}@x.example` : block.value;
  if (action === 'clear') return [{ clear: [field] }, blocks.filter((other) => other.field === field)];
  if (action === 'remove') return [{ remove: { [field]: [old] } }, [block]];
  if (field === 'categories') return [{ remove: { categories: [old] } }, [block]];
  const entry =
    field === 'addresses'
      ? { street: '1 New Road', locality: 'Newtown' }
      : field === 'dates'
        ? { label: 'New', year: 2020 }
        : { value: 'new@x.example' };
  return action === 'add'
    ? [{ add: { [field]: [entry] } }, []]
    : [{ add: { [field]: [{ ...entry, replaces: old }] } }, [block]];
}

const edits = fc
  .tuple(cards, fc.nat(), fc.constantFrom('add', 'replace', 'remove', 'clear'))
  .map(([{ blocks, card }, pick, action]) => {
    const block = blocks[pick % (blocks.length - 1)];
    if (!block?.field) throw new Error('the last block is the only one without a field');
    const [call, named] = callOn(block, block.field, action, blocks);
    const result = edit(card, call);
    const field: WritableField = block.field;
    return { blocks, call, field, named, result, text: cardBytes(result.card).toString() };
  });

const RUNS = { numRuns: 300 };

test('every other line keeps its bytes and its place, in the edited list too', () => {
  fc.assert(
    fc.property(edits, ({ blocks, named, result, field }) => {
      const others = blocks.filter((block) => !named.includes(block)).flatMap(({ lines }) => lines);
      const raws = parsed(cardBytes(result.card)).lines.map(({ raw }) => raw);
      expect(raws.filter((raw) => others.includes(raw))).toEqual(others);
      // VERSION, REV, and at most an entry with its label, or an N.
      expect(raws.length - others.length).toBeLessThanOrEqual(named.flatMap(({ lines }) => lines).length + 4);
      expect(result.changedFields).toContain(field);
    }),
    RUNS,
  );
});

test('every dropped value is in previous, or its property is named in a note', () => {
  fc.assert(
    fc.property(edits, ({ named, result, text }) => {
      const notes = result.notes.map((note) => note.render()).join('\n');
      expect(notes).not.toMatch(TOKEN);
      for (const line of named.flatMap(({ lines }) => lines)) {
        for (const { 0: token, index } of line.matchAll(TOKEN)) {
          if (text.includes(token) || JSON.stringify(result.previous).includes(token)) continue;
          const parameter = /;([\w-]+)=(?:"[^"]*)?$/.exec(line.slice(0, index))?.[1];
          expect(notes).toContain((parameter ?? /^(?:\w+\.)?([\w-]+)/.exec(line)?.[1])?.toUpperCase());
        }
      }
    }),
    RUNS,
  );
});

test('nothing of a removed or replaced value is left on the card', () => {
  fc.assert(
    fc.property(edits, ({ call, field, named, result, text }) => {
      // A replacement keeps its label.
      const isKept = (line: string) => call.add && field !== 'dates' && line.includes('X-ABLabel');
      const tokens = named.flatMap(({ lines }) =>
        lines.flatMap((line) => (isKept(line) ? [] : (line.match(TOKEN) ?? []))),
      );
      expect(tokens.filter((token) => text.includes(token))).toEqual([]);
      if (!call.clear && !call.remove) expect(JSON.stringify(reread(result.card))).toMatch(/new/i);
    }),
    RUNS,
  );
});
