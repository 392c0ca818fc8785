import { GROUP_LABEL } from '../fields/properties.ts';
import type { Line } from '../syntax/line.ts';
import type { Parameter } from '../syntax/parameters.ts';
import { decodeQuotedPrintable } from '../syntax/decoding.ts';
import { toText } from '../../text/octets.ts';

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

/** Whether a line is one of Apple's that only describe the other lines of their group. */
export function describesGroup({ name, group }: Line): boolean {
  if (group === '' || name === 'X-ABDATE' || name === 'X-ABRELATEDNAMES') return false;
  return name.startsWith('X-AB') || name.startsWith('X-APPLE-SUB');
}

/** A line of Apple's, other than the label, that says more about the address in its group. */
export function isAppleDetail(line: Line): boolean {
  return (
    line.group !== '' &&
    line.name !== GROUP_LABEL &&
    (describesGroup(line) || line.name.startsWith('X-APPLE-'))
  );
}

/** The parameters that name the service of a messaging handle or a profile. */
const SERVICE_PARAMETERS = ['X-SERVICE-TYPE', 'SERVICE-TYPE'];

export function isLabelParameter({ name }: Parameter, line: Line): boolean {
  // An address's LABEL is its printed form.
  if (name === 'LABEL') return line.name !== 'ADR';
  return name === 'X-LABEL' || SERVICE_PARAMETERS.includes(name) || name.startsWith('X-CUSTOM(');
}

export function parameterLabel(line: Line): string | undefined {
  const parameter = line.parameters.find((each) => isLabelParameter(each, line));
  if (!parameter) return undefined;
  if (!parameter.name.startsWith('X-CUSTOM('))
    return joinLines(parameter.value.replaceAll('\\n', '\n')) || undefined;
  const custom = CUSTOM_TYPE.exec(parameter.raw)?.[1];
  return custom ? toText(decodeQuotedPrintable(custom)) : undefined;
}

/** Several lines as one, with commas between them. */
export function joinLines(text: string): string {
  if (!/[\r\n]/.test(text)) return text;
  const lines = text.split(/[\r\n]/).map((line) => line.trim().replace(/,$/, ''));
  return lines.filter(Boolean).join(', ');
}
