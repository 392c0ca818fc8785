import type { Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import { decodeQuotedPrintable, toText } from '../syntax/octets.ts';

export const LABEL = 'X-ABLABEL';

/** Apple's mark on a label that its apps translate. */
const WRAPPED = /^_\$!<(.*)>!\$_$/s;
const BUILT_IN = [
  'Anniversary',
  'Assistant',
  'Brother',
  'Child',
  'Father',
  'Friend',
  'HomePage',
  'Manager',
  'Mother',
  'Other',
  'Parent',
  'Partner',
  'Sister',
  'Spouse',
];
/** Samsung's spelling: `TEL;X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=41=42):...`. */
const CUSTOM_TYPE = /^X-CUSTOM\(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,(.*)\)$/is;

export function unwrapLabel(text: string): string {
  return WRAPPED.exec(text.trim())?.[1] ?? text;
}

/** The label of Apple's that says the same as one of `types`. */
export function builtInLabel(types: readonly string[]): string | undefined {
  return BUILT_IN.find((label) => types.some((type) => type.trim().toLowerCase() === label.toLowerCase()));
}

export function wrapLabel(label: string): string {
  return BUILT_IN.includes(label) || WRAPPED.test(label) ? `_$!<${label}>!$_` : label;
}

/** Whether a line only describes the other lines of its group. */
export function isCompanion({ name, group }: Line): boolean {
  if (group === '' || name === 'X-ABDATE' || name === 'X-ABRELATEDNAMES') return false;
  return name.startsWith('X-AB') || name.startsWith('X-APPLE-SUB');
}

/** Each group's label. */
export function groupLabels(card: Card): Map<string, string> {
  const labels = new Map<string, string>();
  for (const line of card.lines) {
    if (line.name !== LABEL || line.group === '' || labels.has(line.group)) continue;
    const label = unwrapLabel(line.text);
    if (label.trim() !== '') labels.set(line.group, label);
  }
  return labels;
}

export function parameterLabel(line: Line): string | undefined {
  for (const { name, value, raw } of line.parameters) {
    if (name === 'LABEL' || name === 'X-LABEL' || name === 'X-SERVICE-TYPE' || name === 'SERVICE-TYPE') {
      return value.replace(/\r?\n|\\n/g, ', ') || undefined;
    }
    const custom = name.startsWith('X-CUSTOM(') ? CUSTOM_TYPE.exec(raw)?.[1] : undefined;
    if (custom) return toText(decodeQuotedPrintable(custom));
  }
  return undefined;
}
