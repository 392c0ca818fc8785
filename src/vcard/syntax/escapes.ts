// Escaping in values. In vCard 2.1 (`isV21`), a backslash is an ordinary character unless a separator follows it.

export function unescapeValue(escaped: string, isV21: boolean): string {
  if (!escaped.includes('\\')) return escaped;
  if (isV21) return escaped.replace(/\\([;,])/g, '$1');
  return escaped.replace(/\\([\\;,:"nN])/g, (_, char: string) =>
    char === 'n' || char === 'N' ? '\n' : char,
  );
}

/** The parts between separators, still escaped. */
export function splitEscaped(escaped: string, separator: ';' | ',', isV21: boolean): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let at = 0; at < escaped.length; at++) {
    if (escaped[at] === '\\' && (!isV21 || escaped[at + 1] === separator)) at++;
    else if (escaped[at] === separator) {
      parts.push(escaped.slice(start, at));
      start = at + 1;
    }
  }
  parts.push(escaped.slice(start));
  return parts;
}

/** `separator` is the one that the text stands between, if any. */
export function escapeText(text: string, isV21: boolean, separator?: ';' | ','): string {
  if (!isV21) return text.replace(/[\\;,\n]/g, (char) => (char === '\n' ? '\\n' : `\\${char}`));
  return text.replace(/[;,]/g, (char, at: number) =>
    char === separator || text[at - 1] === '\\' ? `\\${char}` : char,
  );
}

/** A URI needs no escapes, but Radicale cuts any value at a bare comma. */
export function escapeUri(uri: string, isV21: boolean): string {
  return isV21 ? escapeText(uri, true) : uri.replace(/[\\,]/g, '\\$&');
}

export function escapeBareCommas(escaped: string): string {
  return escaped.includes(',') ? splitEscaped(escaped, ',', false).join('\\,') : escaped;
}

/** Joins escaped parts so that a backslash at the end of one does not swallow the separator. */
export function joinEscaped(parts: readonly string[], separator: string, isV21: boolean): string {
  const close = (part: string): string => {
    let backslashes = 0;
    while (part[part.length - 1 - backslashes] === '\\') backslashes++;
    // vCard 2.1 cannot escape a backslash.
    if (isV21) return backslashes > 0 && separator !== '\n' ? `${part} ` : part;
    return backslashes % 2 === 1 ? `${part}\\` : part;
  };
  return parts.map((part, index) => (index < parts.length - 1 ? close(part) : part)).join(separator);
}
