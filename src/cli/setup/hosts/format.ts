// What the formats of hosts' configuration files have in common.
import { isDeepStrictEqual } from 'node:util';

/** A JSON object or a TOML table. */
export type Table = Readonly<Record<string, unknown>>;

/** One value in a configuration file. Undefined removes it. */
export interface Setting {
  path: readonly string[];
  value: unknown;
}

export interface Format {
  /** Throws on a malformed file. */
  parse(text: string): Table;
  /** The text with one value changed, and every other line and comment as it was. */
  set(text: string, path: readonly string[], value: unknown): string;
  show(table: Table): string;
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function tableOf(value: unknown): Table {
  return isTable(value) ? value : {};
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function valueAt(table: Table, path: readonly string[]): unknown {
  return path.reduce<unknown>((value, key) => tableOf(value)[key], table);
}

export function withSetting(table: Table, { path: [key = '', ...rest], value }: Setting): Table {
  const next = rest.length > 0 ? withSetting(tableOf(table[key]), { path: rest, value }) : value;
  return withoutUndefined({ ...table, [key]: next });
}

export function withoutUndefined(table: Table): Table {
  return Object.fromEntries(Object.entries(table).filter(([, value]) => value !== undefined));
}

/** Cloned first, because the parsers' objects differ in their prototypes. */
export function sameValue(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}

export function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

/** Applies the settings, and throws unless the result reads back as the old file with just those changed. */
export function applySettings(format: Format, text: string, settings: readonly Setting[]): string {
  const edited = settings.reduce((before, { path, value }) => format.set(before, path, value), text);
  if (sameValue(format.parse(edited), settings.reduce(withSetting, format.parse(text)))) return edited;
  throw new SyntaxError('The edit would change other settings');
}
