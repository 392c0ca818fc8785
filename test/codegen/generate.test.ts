/** @module-tag slow */
import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folder.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

function copy() {
  const cwd = tempFolder();
  for (const name of ['tools.yaml', 'generated'])
    cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  const script = [join(ROOT, 'node_modules/tsx/dist/cli.mjs'), join(ROOT, 'codegen/generate.ts')];
  return {
    at: (path: string) => join(cwd, path),
    generate: (...args: string[]) =>
      spawnSync(process.execPath, [...script, ...args], { cwd, encoding: 'utf8' }),
  };
}

function contentsOf(folder: string) {
  return readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
}

test('--check fails on a changed, a missing and a surplus file, and generating mends all three', () => {
  const { at, generate } = copy();
  expect(generate('--check')).toMatchObject({ status: 0, stderr: '' });
  appendFileSync(at('generated/tools.ts'), ' ');
  rmSync(at('generated/handlers.ts'));
  appendFileSync(at('generated/old.ts'), '');
  const damaged = contentsOf(at('generated'));

  const { status, stderr } = generate('--check');
  expect(status).toBe(1);
  for (const fault of ['tools.ts has changed', 'handlers.ts is missing', 'old.ts is surplus'])
    expect(stderr).toContain(`generated/${fault}`);
  expect(contentsOf(at('generated'))).toEqual(damaged);

  expect(generate().status).toBe(0);
  expect(contentsOf(at('generated'))).toEqual(contentsOf(join(ROOT, 'generated')));
});

test('a bad manifest ends in one line, and leaves generated/ alone', () => {
  const { at, generate } = copy();
  appendFileSync(at('tools.yaml'), 'tool: {}\n');
  expect(generate()).toMatchObject({ status: 1, stderr: 'tools.yaml: tool: unknown key\n' });
  expect(contentsOf(at('generated'))).toEqual(contentsOf(join(ROOT, 'generated')));
});
