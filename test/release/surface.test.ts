// What release 0.2.0 offered, which includes all of 0.1.0. Programs rely on it, so the surface may grow and never shrink.
import { beforeAll, expect, test } from 'vitest';
import { VARIABLES } from '../../src/config/variables.ts';
import { isRecord } from '../../src/untrusted/clean-output.ts';
import { connect } from '../support/client.ts';
import { runProgram } from '../support/program.ts';
import released from './0.2.0.json';

/** A line for each thing that a schema offers, such as `add.emails[].value: string`, and for each enum value. */
function offersOf(schema: unknown, path = ''): string[] {
  if (!isRecord(schema)) return [];
  if (schema.type === 'array') return offersOf(schema.items, `${path}[]`);
  if (Array.isArray(schema.enum)) return schema.enum.map((value) => `${path} = ${value}`);
  if (schema.type !== 'object') return [`${path}: ${String(schema.type)}`];
  return Object.entries(schema.properties ?? {}).flatMap(([name, inner]) =>
    offersOf(inner, path ? `${path}.${name}` : name),
  );
}

/** The paths of the arguments that a schema demands. */
function demandsOf(schema: unknown, path = ''): string[] {
  if (!isRecord(schema)) return [];
  const required = Array.isArray(schema.required) ? schema.required.map((name) => path + name) : [];
  const inner = Object.entries(schema.properties ?? {}).flatMap(([name, each]) =>
    demandsOf(each, `${path}${name}.`),
  );
  return [...required, ...inner, ...demandsOf(schema.items, path)];
}

let tools: { name: string; inputSchema: object; outputSchema?: object }[] = [];
let prompts: { name: string }[] = [];

beforeAll(async () => {
  const session = await connect({ CARDDAV_STRUCTURED_OUTPUT: 'true' }, { args: ['--demo'] });
  ({ tools } = await session.client.listTools());
  ({ prompts } = await session.client.listPrompts());
  await session.close();
});

test.each(Object.entries(released.tools))('%s keeps its arguments and result fields', (name, before) => {
  const { inputSchema, outputSchema } = tools.find((tool) => tool.name === name) ?? {};
  const lacking = (wanted: string[], present: string[]) => wanted.filter((line) => !present.includes(line));
  expect(lacking(before.arguments, offersOf(inputSchema))).toEqual([]);
  expect(lacking(before.results, offersOf(outputSchema))).toEqual([]);

  // Only a new argument may demand something that callers did not have to send.
  const oldPaths = before.arguments.map((line) => line.replaceAll('[]', ''));
  const newDemands = lacking(demandsOf(inputSchema), before.required).filter(
    (path) => !path.includes('.') || oldPaths.some((old) => old.startsWith(path.replace(/\w+$/, ''))),
  );
  expect(newDemands).toEqual([]);
});

test('every prompt is still offered', () => {
  expect(prompts.map(({ name }) => name)).toEqual(expect.arrayContaining(released.prompts));
});

test('every variable is still read', () => {
  expect(VARIABLES).toEqual(expect.arrayContaining(released.variables));
});

test.each(released.commands)('carddav-mcp %s still works', async (line) => {
  expect(await runProgram(line.split(' '))).toMatchObject({ status: 0 });
});
