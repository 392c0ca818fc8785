// Decoding a value: folds, charsets and quoted-printable.
import { type Octets, toBytes, toOctets } from '../../text/octets.ts';

/** To UTF-8. Under a charset that nobody knows, the bytes stay as they are. */
export function transcode(octets: Octets, charset: string | undefined): Octets {
  if (charset === undefined || isUtf8Label(charset)) return octets;
  try {
    // Without `stream`, some Node releases read windows-1252 as ISO-8859-1 and lose the euro sign.
    const decoder = new TextDecoder(charset);
    return toOctets(decoder.decode(toBytes(octets), { stream: true }) + decoder.decode());
  } catch {
    return octets;
  }
}

export function isUtf8Label(charset: string): boolean {
  return /^utf-?8$/i.test(charset);
}

export function unfold(octets: Octets): Octets {
  return octets.includes('\n') || octets.includes('\r') ? octets.replace(/[\r\n]+[ \t]?/g, '') : octets;
}

/** Where the line ends and blank lines that close `raw` begin. */
export function contentEnd(raw: Octets): number {
  let end = raw.length;
  while (raw[end - 1] === '\n' || raw[end - 1] === '\r') end--;
  return end;
}

export function decodeQuotedPrintable(folded: Octets): Octets {
  const joined = unfold(folded.replace(/=[ \t]*(?:[\r\n]+|$)/g, ''));
  // A writer that leaves separators bare encodes only the semicolons that are text.
  const escaped = joined.includes(';') ? joined.replace(/(?<!\\|=5C)=3B/gi, '\\;') : joined;
  return escaped.replace(/=([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}
