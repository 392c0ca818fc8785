// Where each system keeps a user's files.
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** The folder that a variable names, or else this one under the home folder. */
export function folderIn(variable: string, ...underHome: string[]): string {
  const given = process.env[variable];
  return given && isAbsolute(given) ? given : join(homedir(), ...underHome);
}

/** Where desktop applications keep their settings. */
export function applicationFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (process.platform === 'win32') return folderIn('APPDATA', 'AppData', 'Roaming');
  return folderIn('XDG_CONFIG_HOME', '.config');
}

/** Our own folders: for scripts and the password file, for a copy of the program, and for CARDDAV_STATE_DIR. */
export function ownFolder(kind: 'config' | 'program' | 'state'): string {
  if (process.platform === 'win32')
    return join(folderIn('LOCALAPPDATA', 'AppData', 'Local'), 'carddav-mcp', kind);
  const base = {
    config: folderIn('XDG_CONFIG_HOME', '.config'),
    program: folderIn('XDG_DATA_HOME', '.local', 'share'),
    state: folderIn('XDG_STATE_HOME', '.local', 'state'),
  };
  return join(base[kind], 'carddav-mcp');
}
