// Commands go into script files, and a host's configuration gets only the path. Hosts expand `$` in a setting,
// and a command may hold a secret.
import { join } from 'node:path';
import { writePrivateFile } from '../../../state/folder.ts';
import { ownFolder } from './folders.ts';
import { searchPath } from './program.ts';

/** What the keychain, a browser or a confirm command needs to find the desktop. Some hosts drop these. */
export const DESKTOP_VARIABLES = [
  'DISPLAY',
  'WAYLAND_DISPLAY',
  'XAUTHORITY',
  'DBUS_SESSION_BUS_ADDRESS',
  'XDG_RUNTIME_DIR',
];

export class Script {
  readonly path: string;

  constructor(name: string) {
    this.path = join(ownFolder('config'), `${name}.${process.platform === 'win32' ? 'cmd' : 'sh'}`);
  }

  /** The shell command that runs it. */
  get command(): string {
    return quote(this.path);
  }

  async write(body: string): Promise<void> {
    const text =
      process.platform === 'win32'
        ? ['@echo off', 'rem Written by carddav-mcp setup.', body, ''].join('\r\n')
        : ['#!/bin/sh', '# Written by carddav-mcp setup.', ...fallbacks(), body, ''].join('\n');
    await writePrivateFile(this.path, text, 0o700);
  }
}

/** Quotes a word for the shell. */
export function quote(word: string): string {
  if (process.platform === 'win32') return `"${word}"`;
  return /^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** Lines that supply what a host leaves out of the environment, as it is during setup. */
function fallbacks(): string[] {
  const desktop = DESKTOP_VARIABLES.flatMap((name) => {
    const value = process.env[name];
    return value ? `[ -n "$${name}" ] || export ${name}=${quote(value)}` : [];
  });
  const path = searchPath().join(':');
  return [...(path ? [`export PATH="\${PATH:+$PATH:}"${quote(path)}`] : []), ...desktop];
}
