import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { PROGRAM } from '../support/program.ts';

it('the demo finds a person, asks before a change and flags the hostile card', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    '--import',
    'tsx',
    'docs/demo.ts',
    PROGRAM,
  ]);
  expect(stdout).toMatch(/0171 \/ 392 00 42"}\n\{"count":1,.*\n.*\n.*"name":"Jürgen Müller"/);
  expect(stdout).toMatch(/\[dialog\] Update one contact.*\n.*\n\{"changed_fields":\["emails"\]/);
  expect(stdout).toMatch(/"name":"Victor Crane".*"signals":\["instruction_override"/);
});
