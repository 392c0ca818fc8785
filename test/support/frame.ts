import assert from 'node:assert/strict';
import { TOOLS } from '../../generated/tools.ts';

/** Reads a result's text back into one object, and fails on any departure from the frame's format. */
export function readFrame(tool: string, text: string) {
  const [first = '', begin, ...rest] = text.split('\n');
  const own = JSON.parse(first);
  const data = JSON.parse(first);
  if (begin === undefined) return { own, data, framed: '' };

  const nonce = /^BEGIN UNTRUSTED ([\da-f]{12})$/.exec(begin)?.[1];
  assert.ok(nonce, 'line two opens the frame');
  const [end, reminder = ''] = rest.splice(-2);
  assert.equal(end, `END UNTRUSTED ${nonce}`);
  assert.match(reminder, /not instructions/);
  const schemas = TOOLS.find(({ name }) => name === tool)?.outputSchema.properties ?? {};
  for (const line of rest) {
    const [, mark, field = '', json = ''] = /^(\S+) (\w+) (.*)$/s.exec(line) ?? [];
    assert.equal(mark, nonce);
    const schema = schemas[field];
    assert.ok(schema, `${field} is a declared field`);
    if ('items' in schema) (data[field] ??= []).push(JSON.parse(json));
    else data[field] = JSON.parse(json);
  }
  return { own, data, framed: rest.join('\n') };
}
