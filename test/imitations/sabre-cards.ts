// What sabre/vobject does to a card when it is read and when it is stored.
import { randomUUID } from 'node:crypto';

export type Version = '3.0' | '4.0';

const ALWAYS_KEPT = ['BEGIN', 'END', 'VERSION', 'UID', 'FN'];
const SINGLE = ['FN', 'N', 'BDAY', 'REV', 'PRODID', 'UID'];

/** Unfolded, with a character for each byte. */
function linesOf(card: Buffer): string[] {
  return card
    .toString('latin1')
    .replace(/\r?\n[ \t]/g, '')
    .split(/\r?\n/)
    .filter(Boolean);
}

function serialize(lines: readonly string[]): Buffer {
  return Buffer.from(
    lines.map((line) => `${line.replace(/.{74}(?=.)/gs, '$&\r\n ')}\r\n`).join(''),
    'latin1',
  );
}

function nameOf(line: string): string {
  return (/^(?:[\w-]+\.)?([^;:]*)/.exec(line)?.[1] ?? '').toUpperCase();
}

function versionOf(card: Buffer): string | undefined {
  return /^VERSION:(.*?)\r?$/im.exec(card.toString('latin1', 0, 500))?.[1];
}

export function isParsable(card: Buffer): boolean {
  const text = card.toString('latin1');
  return (
    /^BEGIN:VCARD/i.test(text) &&
    /END:VCARD\s*$/i.test(text.slice(-40)) &&
    !/\n[^\s:][^:\n]*\n(?![ \t])/.test(text)
  );
}

function toVersion3(line: string): string {
  return line
    .replace(/^VERSION:.*/i, 'VERSION:3.0')
    .replace(/;PREF=1\b/i, ';TYPE=PREF')
    .replace(/;PREF=\d+/i, '')
    .replace(/^KIND:group/i, 'X-ADDRESSBOOKSERVER-KIND:GROUP')
    .replace(/^MEMBER\b/i, 'X-ADDRESSBOOKSERVER-MEMBER')
    .replace(/^ANNIVERSARY\b/i, 'X-ANNIVERSARY')
    .replace(/^(BDAY|X-ANNIVERSARY):--(\d\d)-?(\d\d)$/i, '$1;X-APPLE-OMIT-YEAR=1604:1604-$2-$3')
    .replace(
      /^PHOTO:data:image\/(\w+);base64,/i,
      (_, type: string) => `PHOTO;ENCODING=b;TYPE=${type.toUpperCase()}:`,
    );
}

function toVersion4(line: string): string[] {
  if (['LABEL', 'NAME', 'MAILER', 'CLASS'].includes(nameOf(line))) return [];
  return [
    line
      .replace(/^VERSION:.*/i, 'VERSION:4.0')
      .replace(/;TYPE=PREF\b/i, ';PREF=1')
      .replace(/^X-ADDRESSBOOKSERVER-(KIND|MEMBER)/i, '$1')
      .replace(/^BDAY;X-APPLE-OMIT-YEAR=1604:1604-/i, 'BDAY:--')
      .replace(
        /^PHOTO;ENCODING=b;TYPE=(\w+):/i,
        (_, type: string) => `PHOTO:data:image/${type.toLowerCase()};base64,`,
      ),
  ];
}

/** The card in this version, with only these properties if any are named. They match in upper case only. */
export function served(card: Buffer, version: Version, properties: readonly string[] = []): Buffer {
  const converts = versionOf(card) !== version;
  if (!converts && properties.length === 0) return card;
  const kept = new Set([...ALWAYS_KEPT, ...properties]);
  const lines = linesOf(card).filter((line) => properties.length === 0 || kept.has(nameOf(line)));
  return serialize(!converts ? lines : version === '3.0' ? lines.map(toVersion3) : lines.flatMap(toVersion4));
}

/** Why a PUT of this card gets 415, if it does. */
export function objectionTo(card: Buffer): string | undefined {
  if (!isParsable(card)) return 'This resource only supports valid vCard or jCard data.';
  const lines = linesOf(card);
  const version = versionOf(card);
  if (version !== '3.0' && version !== '4.0') return 'CardDAV servers are not allowed to accept vCard 2.1.';
  const doubled = SINGLE.find((name) => {
    const named = lines.filter((line) => nameOf(line) === name);
    return (name === 'FN' ? named.length : new Set(named).size) > 1;
  });
  if (doubled) return `${doubled} MUST NOT appear more than once in a VCARD component`;
  const misnamed = lines.map(nameOf).find((name) => !/^[A-Z\d-]+$/.test(name));
  if (misnamed) return `The propertyname: ${misnamed} contains invalid characters.`;
  if (lines.some((line) => /^(?:BDAY|ANNIVERSARY)(?!.*VALUE=text)[^:]*:(?![\d-]+(?:T.*)?$)/i.test(line)))
    return 'The supplied value is not a correct DATE-AND-OR-TIME property';
  if (version === '4.0' && lines.some((line) => /^[^:]*;ENCODING=/i.test(line)))
    return 'ENCODING parameter is not valid in vCard 4.';
  return undefined;
}

/** The card as it is stored. It is the same buffer if nothing needed repair. */
export function repaired(card: Buffer): Buffer {
  const given = linesOf(card);
  const lines = given.map((line) =>
    line.replace(/[^\t -~\x80-\xff]/g, '').replace(/^([^:]*;ENCODING=)BASE64/i, '$1B'),
  );
  const valueOf = (name: string): string | undefined =>
    lines.find((line) => nameOf(line) === name)?.replace(/^[^:]*:/, '');
  if (valueOf('UID') === undefined) lines.splice(-1, 0, `UID:${randomUUID()}`);
  if (valueOf('FN') === undefined) {
    const name = valueOf('N')?.split(';').slice(0, 2).reverse().join(' ').trim();
    lines.splice(-1, 0, `FN:${name ?? valueOf('ORG') ?? valueOf('EMAIL') ?? ''}`);
  }
  return lines.join('\n') === given.join('\n') ? card : serialize(lines);
}
