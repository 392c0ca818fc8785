import { randomBytes } from 'node:crypto';
import { exactJson } from './exact-json.ts';
import { REMINDER } from './reminder.ts';
import { Exact, type Fields, isFields, type Value } from './clean-output.ts';

const NONCE_BYTES = 6;

function toJson(value: Value): string {
  if (value instanceof Exact) return exactJson(value.text);
  if (Array.isArray(value)) return `[${value.map(toJson).join(',')}]`;
  if (!isFields(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([name, inner]) => `"${name}":${toJson(inner)}`);
  return `{${members.join(',')}}`;
}

export function bytesOf(value: Value): number {
  return Buffer.byteLength(toJson(value));
}

/**
 * A result's text: our own fields on line one, then the `framed` ones between two markers. Every framed line
 * starts with a nonce that a card's author cannot know.
 */
export function frame(fields: Fields, framed: ReadonlySet<string>): string {
  const nonce = randomBytes(NONCE_BYTES).toString('hex');
  const entries = Object.entries(fields);
  const own = toJson(Object.fromEntries(entries.filter(([name]) => !framed.has(name))));
  const lines = entries
    .filter(([name]) => framed.has(name))
    .flatMap(([name, value]) => [value].flat().map((item) => `${nonce} ${name} ${toJson(item)}`));
  if (lines.length === 0) return own;
  return [own, `BEGIN UNTRUSTED ${nonce}`, lines.join('\n'), `END UNTRUSTED ${nonce}`, REMINDER].join('\n');
}
