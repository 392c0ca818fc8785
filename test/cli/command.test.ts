import { expect, it } from 'vitest';
import { version } from '../../package.json';
import { runProgram } from '../support/program.ts';

it.each(['--help', '-h'])('%s names every command and needs no settings', async (flag) => {
  const { status, stdout } = await runProgram([flag]);
  expect(status).toBe(0);
  for (const word of ['--demo', 'doctor', 'export [BOOK]', 'CARDDAV_URL']) expect(stdout).toContain(word);
});

it('--version prints the version alone', async () => {
  expect(await runProgram(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n`, stderr: '' });
});

it.each([
  ['hunter2'],
  ['--password=hunter2'],
  ['doctor', 'hunter2'],
  ['export', 'a', 'hunter2'],
  ['--demo=hunter2'],
])('refuses %j without repeating it', async (...args) => {
  const { status, stdout, stderr } = await runProgram(args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toBe('carddav-mcp: Unknown command or option. See carddav-mcp --help.\n');
});
