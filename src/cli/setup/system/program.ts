// The paths by which a host starts this program. They are absolute, because desktop hosts lack the shell's PATH.
import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { writePrivateFile } from '../../../state/folder.ts';
import { ownFolder } from './folders.ts';
import type { Step } from './step.ts';

/** The caches of npx, pnpm dlx, yarn dlx and bunx. */
const TEMPORARY = /[/\\](?:_npx|dlx|dlx-\d+|bunx-[^/\\]+)[/\\]/;
/** Links that outlive an upgrade of Node, which the folder that they point into does not. */
const LINKS_TO_NODE = [
  '/opt/homebrew/bin/node',
  '/usr/local/bin/node',
  '/home/linuxbrew/.linuxbrew/bin/node',
];

interface Program {
  node: string;
  main: string;
  /** Copies the program out of a cache. */
  install?: Step;
}

export function locateProgram(): Program {
  const link = LINKS_TO_NODE.find((path) => existsSync(path) && realpathSync(path) === process.execPath);
  const node = link ?? process.execPath;
  const running = realpathSync(process.argv[1] ?? '');
  if (!TEMPORARY.test(running)) return { node, main: running };
  const folder = ownFolder('program');
  const main = join(folder, 'main.js');
  const install = {
    preview: `This program runs from a temporary cache, so it is copied to ${folder}.`,
    async run() {
      await writePrivateFile(join(folder, 'package.json'), '{ "type": "module" }\n');
      // An older copy's files stay, for the servers that are running. main.js comes last, when all that it needs is there.
      const others = (await readdir(dirname(running), { recursive: true })).filter(
        (name) => name !== 'main.js',
      );
      for (const name of [...others, 'main.js']) {
        const source = join(dirname(running), name);
        const stats = await stat(source);
        if (stats.isFile())
          await writePrivateFile(join(folder, name), await readFile(source), stats.mode & 0o700);
      }
      return `Copied the program to ${folder}.`;
    },
  };
  return { node, main, install };
}

/** The folders of PATH, without those that npm adds for one run. */
export function searchPath(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return [...new Set(folders.filter((folder) => isAbsolute(folder) && !folder.includes('node_modules')))];
}

export function findExecutable(name: string): string | undefined {
  return searchPath()
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}
