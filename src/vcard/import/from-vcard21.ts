// Rewrites a line from the syntax of vCard 2.1 into that of 3.0 and 4.0.
import { isUtf8 } from 'node:buffer';
import { say } from '../../messages/message.ts';
import { UNSTORABLE } from '../edit/arguments.ts';
import type { Card } from '../syntax/card.ts';
import { escapeText, escapeUri, unescapeValue } from '../syntax/escapes.ts';
import { Line } from '../syntax/line.ts';
import { contentEnd, isUtf8Label } from '../syntax/decoding.ts';
import { toOctets, toText, type Octets } from '../../text/octets.ts';
import { badCard, rowNumber } from './pasted.ts';
import type { Parameter } from '../syntax/parameters.ts';
import { writeLine, type Style } from '../syntax/serialize.ts';

const STRUCTURED = /^(?:N|ADR|ORG|GEO|GENDER|X-ANDROID-CUSTOM)$/;
const LISTS = /^(?:CATEGORIES|NICKNAME)$/;
const URIS = /^(?:URL|IMPP|FBURL|SOURCE|PHOTO|LOGO|SOUND)$/;

/** Whether a line has the syntax of vCard 2.1, which turns up in later versions too. */
export function hasV21Syntax(line: Line): boolean {
  if (line.isV21 || line.holdsCard || line.encoding === 'quoted-printable') return true;
  if (line.encoding === 'base64' && (line.parameter('ENCODING')?.length !== 1 || /\n[^\r \t]/.test(line.raw)))
    return true;
  return line.parameters.some(
    ({ name, value, raw }) => !raw.includes('=') || (name === 'CHARSET' && !isUtf8Label(value)),
  );
}

/** The line without blank rows, which servers refuse. */
export function withoutBlankRows(line: Line): Line {
  const raw = `${line.raw.slice(0, contentEnd(line.raw)).replace(/[\r\n]+/g, '\r\n')}\r\n`;
  return raw === line.raw ? line : new Line(raw, false);
}

/** A pasted line of `card` in the syntax of vCard 3.0 and 4.0. */
export function upgradeLine(card: Card, pasted: Line, style: Style): { line: Line; lostControls: boolean } {
  const line = pasted.encoding === undefined ? asUnicode(pasted) : pasted;
  const parameters = line.parameters.flatMap((parameter) => upgradeParameter(parameter, line));
  if (line.isBinary && line.encoding === 'base64') {
    const value = line.value.replace(/\s/g, '');
    return { line: writeLine({ spelling: line.spelling, parameters, value }, style), lostControls: false };
  }
  const escaped = line.isV21 || line.holdsCard ? reescaped(line) : line.value;
  if (!isUtf8(Buffer.from(escaped, 'latin1'))) {
    throw badCard(
      say`has encoded text on line ${rowNumber(card, pasted)} that is not UTF-8. Name its encoding there, as in CHARSET=windows-1252.`,
    );
  }
  const value = toOctets(toText(escaped).split(UNSTORABLE).join(''));
  return {
    line: writeLine({ spelling: line.spelling, parameters, value }, style),
    lostControls: value !== escaped,
  };
}

/** Pasted text is Unicode already, whatever CHARSET its file had. */
function asUnicode(line: Line): Line {
  const head = [
    line.spelling,
    ...line.parameters.filter(({ name }) => name !== 'CHARSET').map(({ raw }) => raw),
  ];
  return new Line(`${head.join(';')}:${line.folded}`, line.isV21);
}

function upgradeParameter({ name, value, raw }: Parameter, line: Line): Octets[] {
  if (name === 'CHARSET') return [];
  if (name === 'ENCODING') return line.isBinary && line.encoding === 'base64' ? ['ENCODING=b'] : [];
  if (name === 'VALUE' && /^(?:inline|url)$/i.test(value)) return /^url$/i.test(value) ? ['VALUE=uri'] : [];
  const written = raw.includes('=') ? raw : `${name}=${raw}`;
  return [line.isV21 ? written.replaceAll('^', '^^') : written];
}

function reescaped(line: Line): Octets {
  const text = (part: Octets): Octets => escapeText(unescapeValue(part, true), false);
  if (line.holdsCard) return escapeText(`${line.value}\n`, false);
  if (line.name === 'GEO') return line.value.replace(',', ';');
  if (STRUCTURED.test(line.name)) return line.split(';').map(text).join(';');
  if (LISTS.test(line.name)) return line.split(',').map(text).join(',');
  if (URIS.test(line.name)) return escapeUri(unescapeValue(line.value, true), false);
  // The semicolons of an unknown property may be separators, so they stay as they are.
  return line.name.startsWith('X-') ? line.split(';').map(text).join(';') : text(line.value);
}
