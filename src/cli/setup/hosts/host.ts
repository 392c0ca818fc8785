// What setup needs to know about a host. hosts.ts has the seven that it knows.
import { DESKTOP_VARIABLES } from '../system/script.ts';
import type { FileEdit } from './config-file.ts';
import type { Table } from './format.ts';

/** What the system needs to open the review page in the person's browser, on Linux and under WSL. */
export const BROWSER_VARIABLES = [
  ...DESKTOP_VARIABLES,
  'XDG_CURRENT_DESKTOP',
  'XDG_DATA_DIRS',
  'KDE_SESSION_VERSION',
  'WSL_DISTRO_NAME',
  'WSL_INTEROP',
];

export interface Host {
  name: string;
  label: string;
  /** Exists once the host has been used. */
  folder: string;
  file: string;
  /** Another file that may hold an entry. Setup does not write to it. */
  otherFile?: string;
  /** The keys that lead to each list of servers in the file. A new entry goes into the first list. */
  sections(config: Table): string[][];
  /** The key of a server's variables. */
  environmentKey: string;
  /** The keys that we set in the server's entry. Its other keys stay. */
  entry(launch: { command: string; args: string[]; env: Table }, old: Table, section: string[]): Table;
  /** What to write for one of BROWSER_VARIABLES that the host would drop. `value` is the one that setup sees. */
  passOn?(name: string, value: string): string | undefined;
  /** A variable's value, written so that the host does not expand a part of it. */
  escape?(name: string, value: string): string;
  unescape?(value: string): string;
  /** Whether the host would expand a part of this text although it is escaped. */
  expands?(text: string): boolean;
  /** A further file, with the host's rules for the server that has this key. */
  policy?(key: string, env: Table): FileEdit;
  /** What the person does before the change, and after it. */
  first?: string;
  next: string;
}
