// `legacy` means vCard 2.1, where a backslash is an ordinary character unless a separator follows it.

export function unescapeValue(escaped: string, legacy: boolean): string {
  if (!escaped.includes('\\')) return escaped;
  if (legacy) return escaped.replace(/\\([;,])/g, '$1');
  return escaped.replace(/\\([\\;,:"nN])/g, (_, char: string) =>
    char === 'n' || char === 'N' ? '\n' : char,
  );
}

/** The parts between separators, still escaped. */
export function splitEscaped(escaped: string, separator: ';' | ',', legacy: boolean): string[] {
  if (!escaped.includes('\\')) return escaped.split(separator);
  const parts: string[] = [];
  let start = 0;
  for (let at = 0; at < escaped.length; at++) {
    if (escaped[at] === '\\' && (!legacy || escaped[at + 1] === separator)) at++;
    else if (escaped[at] === separator) {
      parts.push(escaped.slice(start, at));
      start = at + 1;
    }
  }
  parts.push(escaped.slice(start));
  return parts;
}
