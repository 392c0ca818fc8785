import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { version } from '../../package.json';
import { PROGRAM, runProgram } from '../support/program.ts';

it.each(['--help', '-h'])('%s names every command and needs no settings', async (flag) => {
  const { status, stdout } = await runProgram([flag]);
  expect(status).toBe(0);
  for (const word of [
    'setup',
    '--demo',
    'doctor',
    'history',
    '--name',
    '--output',
    'export [BOOK]',
    'CARDDAV_URL',
  ])
    expect(stdout).toContain(word);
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
  ['doctor', '--output=hunter2'],
  ['--name', 'hunter2'],
  ['export', '--demo', '--name', 'hunter2'],
  ['history', 'hunter2'],
  ['export', '--output'],
])('refuses %j without repeating it', async (...args) => {
  const { status, stdout, stderr } = await runProgram(args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toBe('carddav-mcp: Unknown command or option. See carddav-mcp --help.\n');
});

it('names the formats when given another', async () => {
  const { status, stderr } = await runProgram(['export', '--demo', '--format', 'xlsx']);
  expect([status, stderr]).toEqual([1, 'carddav-mcp: --format must be vcf or csv.\n']);
});

it.runIf(process.platform === 'linux')('typed in a terminal, says what it is and points to setup', () => {
  const command = `'${process.execPath}' '${PROGRAM}'`;
  const env = { PATH: process.env.PATH };
  const { stdout } = spawnSync('script', ['--quiet', '--command', command, '/dev/null'], {
    env,
    encoding: 'utf8',
  });
  expect(stdout).toMatch(/MCP server.*carddav-mcp setup/s);
});
