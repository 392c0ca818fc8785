import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runInShell } from '../../src/config/shell.ts';
import { tempFolder } from '../support/folder.ts';

/** Starts a shell whose child sleeps, and gives both ids once it does. */
async function startSleeper() {
  const folder = tempFolder();
  const variables = { IDS: join(folder, 'ids') };
  const controller = new AbortController();
  const options = { timeoutMs: 100_000, signal: controller.signal, variables };
  const result = runInShell('sleep 100 & echo $$ $! > "$IDS"; wait', options);
  const ids = () => readFileSync(variables.IDS, 'utf8');
  await expect.poll(ids, { timeout: 20_000 }).toMatch(/\n/);
  const [shell = '', child = ''] = ids().trim().split(' ');
  return { folder, result, controller, shell, child };
}

function isRunning(pid: string) {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout);
}

test('giving up on a command ends what it has started', async () => {
  const { result, controller, child } = await startSleeper();
  expect(isRunning(child)).toBe(true);
  controller.abort();
  expect(await result).toEqual({ ending: 'cancelled' });
  await expect.poll(() => isRunning(child), { timeout: 20_000 }).toBe(false);
});

test('on Windows, taskkill is asked to end the whole tree', async () => {
  const { folder, result, controller, shell } = await startSleeper();
  // To this system the Windows path is a plain name, which it looks for on PATH.
  const taskkill = join(folder, String.raw`C:\Windows\System32\taskkill.exe`);
  writeFileSync(taskkill, `#!/bin/sh\necho "$@" > '${folder}/arguments'`, { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  onTestFinished(() => void process.kill(-Number(shell), 'SIGKILL'));
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  controller.abort();
  platform.mockRestore();
  await result;
  expect(readFileSync(join(folder, 'arguments'), 'utf8')).toBe(`/PID ${shell} /T /F\n`);
});
