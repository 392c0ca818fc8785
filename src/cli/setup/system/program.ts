// The paths by which a host starts this program. They are absolute, because desktop hosts lack the shell's PATH.
import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { writePrivateFile } from '../../../state/folder.ts';
import type { Step } from '../step.ts';
import { ownFolder } from './folders.ts';

/** The caches of npx, pnpm dlx, yarn dlx and bunx. */
const TEMPORARY = /[/\\](?:_npx|dlx|dlx-\d+|bunx-[^/\\]+)[/\\]/;
/** Links that outlive an upgrade of Node, which the folder that they point into does not. */
const LINKS_TO_NODE = [
  '/opt/homebrew/bin/node',
  '/usr/local/bin/node',
  '/home/linuxbrew/.linuxbrew/bin/node',
];

export interface Program {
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
      // An older copy's chunks stay for the servers that are running, and main.js comes last.
      const chunks = (await readdir(dirname(running))).filter((name) => name !== 'main.js');
      for (const name of [...chunks, 'main.js'])
        await writePrivateFile(join(folder, name), await readFile(join(dirname(running), name)));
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
