import { expect, test } from 'vitest';
import { parseDocument } from 'yaml';
import { z } from 'zod/v3';
import { jsonSchemaOf } from '../../codegen/arguments.ts';
import { render } from '../../codegen/render.ts';

const MANIFEST = `
inputs:
  Line: { type: string, max: 10 }
types:
  Pet:
    name: { type: string, frame: line }
tools:
  feed_pet:
    title: Feed a pet
    class: write
    essential: false
    annotations: { destructive: true, idempotent: true }
    guarded: true
    description: Feeds it.
    args: { food: Line }
    output: { pet: Pet }
    docs: Prose.
  list_pets:
    title: List pets
    class: read
    essential: true
    annotations: { destructive: false, idempotent: true }
    description: Lists them.
    args: {}
    output: { pets: { type: 'Pet[]', page: counted } }
    docs: Prose.
`;

test('every generated file carries a header and knows the new tools', () => {
  for (const [name, text] of render(MANIFEST)) {
    // JSON has no comments.
    if (!name.endsWith('.json')) expect(text).toMatch(/^.*Generated from tools\.yaml.*Do not edit/);
    if (!/^(prompt|import-order)/.test(name)) expect(text).toMatch(/feed_?pet/i);
  }
});

const FEED = 'tools.feed_pet';
const LIST = 'tools.list_pets';

test.each<[string, unknown, RegExp]>([
  [`${FEED}.gaurded`, true, /unknown key/],
  [`${FEED}.annotations.open_world`, true, /unknown key/],
  ['types.Pet.name.max', 3, /unknown key/],
  [`${FEED}.title`, undefined, /Required/],
  [`${FEED}.essential`, undefined, /Required/],
  [`${FEED}.class`, 'admin', /read.*write/],
  [`${FEED}.guarded`, false, /destructive tool needs/],
  [`${LIST}.guarded`, true, /only a write tool/],
  [`${LIST}.needs_name`, true, /only a guarded tool/],
  [`${FEED}.args.Food`, 'Line', /snake_case/],
  [`${FEED}.args.food`, 'string', /needs a max/],
  [`${FEED}.args.food`, 'Line[]', /needs max_items/],
  [`${FEED}.args.food`, 'integer', /min and max/],
  [`${FEED}.args.food`, 'Lime', /unknown type Lime/],
  [`${FEED}.args.food`, 'Line?[]', /must look like/],
  [`${FEED}.args.food`, { type: 'Line', max: 5 }, /does not apply/],
  [`${FEED}.args.food`, { type: 'Line', values: ['hay'] }, /does not apply/],
  [`${FEED}.args.food`, { type: 'Line', max_items: 5 }, /does not apply/],
  [`${FEED}.args.food`, { type: 'string', min: 2, max: 5 }, /does not apply/],
  [`${FEED}.args.confirm_token`, 'Line', /pipeline adds/],
  [`${LIST}.args.limit`, 'Line', /pipeline adds/],
  ['inputs.Line', {}, /type or fields/],
  ['inputs.Meal', { fields: { next: 'Meal' } }, /declared above/],
  ['inputs.Meal', { type: 'Line', fields: { food: 'Line' } }, /takes nothing else/],
  [`${FEED}.output.mood`, 'string', /needs a frame/],
  ['types.Pet.name', 'string[]', /needs a frame/],
  ['types.Pet.name.frame', 'raw', /line.*text.*exact.*own/],
  ['types.Pet.$fields.colour', 'boolean', /no field has this kind/],
  ['types.Pet.mother', 'Pet', /contains itself/],
  [`${FEED}.output.pet`, 'Pat', /unknown type Pat/],
  [`${FEED}.output.pet`, { type: 'Pet', frame: 'own' }, /only a string/],
  [`${FEED}.output.notes`, 'boolean', /pipeline adds/],
  [`${FEED}.output`, { pets: { type: 'Pet[]', page: 'counted' } }, /cannot be paged/],
  [`${FEED}.output.pet`, { type: 'Pet', page: 'last' }, /page: counted/],
  [`${LIST}.output.pets.type`, 'Pet', /only a list/],
])('%s set to %j is refused with its YAML path', (path, value, problem) => {
  const document = parseDocument(MANIFEST);
  if (value === undefined) document.deleteIn(path.split('.'));
  else document.setIn(path.split('.'), value);
  const run = () => render(String(document));
  expect(run).toThrow(`tools.yaml: ${path.replace(/\.type$/, '')}`);
  expect(run).toThrow(problem);
});

test.each([
  ['broken syntax', 'inputs: {}\ntypes: [\n', /^tools\.yaml: line \d/],
  ['a key given twice', `${MANIFEST}tools: {}\n`, /^tools\.yaml: line 27/],
  ['an alias without an anchor', 'inputs: {}\ntypes: *gone\n', /^tools\.yaml: line 2.*gone/],
  ['an empty file', '', /^tools\.yaml: \(top\)/],
])('%s is refused with its place', (_, text, message) => {
  expect(() => render(text)).toThrow(message);
});

test('a schema that the converter leaves empty is refused', () => {
  expect(() => jsonSchemaOf(z.any(), 'tools.x.args')).toThrow(/tools\.x\.args.*empty schema/);
});
