import type { OutputShape } from '../manifest/definition.ts';
import { cleanLine, cleanText } from './clean.ts';
import { signalsOf } from './signals/detect.ts';

/** Text that must come through unchanged, so the frame escapes what cleaning would remove. */
export class Exact {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toJSON(): string {
    return this.text;
  }
}

/** Data that is fit to send. */
export type Value = string | number | boolean | Exact | Value[] | Fields;
export interface Fields {
  [field: string]: Value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isFields(value: Value | undefined): value is Fields {
  return isRecord(value) && !(value instanceof Exact);
}

/** Cleans a handler's value by its shape. What is empty or undeclared is left out. */
export function cleanOutput(value: unknown, shape: OutputShape): Value | undefined {
  if (Array.isArray(value)) {
    const items = value.flatMap((item) => cleanOutput(item, shape) ?? []);
    return items.length > 0 ? items : undefined;
  }
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  if (typeof value === 'string') return value ? cleanString(value, shape) : undefined;
  if (!isRecord(value)) return undefined;
  if (shape === 'signals')
    return cleanOutput(signalsOf({ names: texts(value.names), texts: texts(value.texts) }), 'own');
  if (typeof shape !== 'object') return undefined;

  const fields: Fields = {};
  for (const name in shape) {
    const inner = shape[name];
    if (inner === undefined || value[name] === undefined) continue;
    const cleaned = cleanOutput(value[name], inner);
    if (cleaned !== undefined) fields[name] = cleaned;
  }
  return Object.keys(fields).length > 0 ? fields : undefined;
}

function cleanString(text: string, shape: OutputShape): Value | undefined {
  if (shape === 'exact') return new Exact(text);
  if (shape === 'line') return cleanLine(text) || undefined;
  if (shape === 'text') return cleanText(text) || undefined;
  // Ids, tokens, times and fixed words. Anything else here is foreign text that the manifest calls our own.
  if (shape === 'own' && /^[\w.:/-]+$/.test(text)) return text;
  throw new TypeError('An output string does not fit its declared frame.');
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}
