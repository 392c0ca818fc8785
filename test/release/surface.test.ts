// What release 24cd401 offered. Programs rely on it, so the surface may grow and never shrink.
import { beforeAll, expect, test } from 'vitest';
import { VARIABLES } from '../../src/config/variables.ts';
import { connect } from '../support/client.ts';
import { runProgram } from '../support/program.ts';
import released from './24cd401.json';
import { demandsOf, offersOf } from './surface.ts';

let tools: { name: string; inputSchema: object; outputSchema?: object }[] = [];

beforeAll(async () => {
  const session = await connect({ CARDDAV_STRUCTURED_OUTPUT: 'true' }, { args: ['--demo'] });
  ({ tools } = await session.client.listTools());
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

test('every variable is still read', () => {
  expect(VARIABLES).toEqual(expect.arrayContaining(released.variables));
});

test.each(released.commands)('carddav-mcp %s still works', async (line) => {
  expect(await runProgram(line.split(' '))).toMatchObject({ status: 0 });
});
