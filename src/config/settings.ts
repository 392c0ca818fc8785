import type { DeclaredTool } from '../../generated/tools.ts';
import { say } from '../messages/message.ts';
import type { Connection } from './connection.ts';
import { selectTools } from './tool-selection.ts';
import {
  badSetting,
  type Environment,
  readAllowList,
  readChoice,
  readInteger,
  readPath,
} from './variables.ts';

/** Hosts put it into the names of our tools, where they allow little else. */
export const ACCOUNT_NAME = /^[a-z\d][a-z\d-]{0,19}$/i;

/** Everything but the connection, which `--demo` supplies itself. */
export interface Settings {
  tools: readonly DeclaredTool[];
  allowlist: readonly string[] | undefined;
  pageSize: number;
  maxResultBytes: number;
  /** The ceiling for a page of several entries. One entry alone may take up `maxResultBytes`. */
  maxPageBytes: number;
  serverSearch: boolean;
  structuredOutput: boolean;
  elicitation: boolean;
  defaultAddressBook: string | undefined;
  showNames: boolean;
  confirmCommand: string | undefined;
  /** An absolute path. */
  stateDir: string | undefined;
  /** Tells this account from the person's others, for the assistant and on the review page. */
  accountName: string | undefined;
  debug: boolean;
}

export interface Configuration {
  connection: Connection;
  settings: Settings;
}

/** The words that turn a setting on, and off. */
function switchOf(on: readonly string[], off: readonly string[]): Map<string, boolean> {
  return new Map([...on, ...off].map((word) => [word, on.includes(word)]));
}

export function readSettings(environment: Environment): Settings {
  if (environment.misspelt) {
    throw badSetting(
      say`${environment.misspelt} is not set, but a variable with nearly that name is. Correct its spelling.`,
    );
  }
  const generous = switchOf(['true', '1', 'yes', 'on'], ['false', '0', 'no', 'off']);
  const readOnly = readChoice(environment, 'CARDDAV_READ_ONLY', generous, say`true or false`) ?? false;
  const maxResultBytes = readInteger(environment, 'CARDDAV_MAX_RESULT_BYTES', 4000, 4_000_000);
  return {
    tools: selectTools(environment, readOnly),
    allowlist: readAllowList(environment, 'CARDDAV_ADDRESSBOOKS'),
    pageSize: readInteger(environment, 'CARDDAV_MAX_CONTACTS', 1, 500) ?? 100,
    maxResultBytes: maxResultBytes ?? 40_000,
    // Codex cuts the middle out of a longer page.
    maxPageBytes: maxResultBytes ?? 30_000,
    serverSearch:
      readChoice(environment, 'CARDDAV_SEARCH', switchOf(['server'], ['local']), say`local or server`) ??
      false,
    structuredOutput: environment.CARDDAV_STRUCTURED_OUTPUT === 'true',
    elicitation:
      readChoice(environment, 'ELICITATION', switchOf(['true'], ['false']), say`true or false`) ?? true,
    defaultAddressBook: environment.CARDDAV_DEFAULT_ADDRESSBOOK?.trim() || undefined,
    showNames: environment.CARDDAV_SHOW_NAMES === 'true',
    confirmCommand: readConfirmCommand(environment),
    stateDir: readPath(environment, 'CARDDAV_STATE_DIR', say`~/.local/state/carddav-mcp`),
    accountName: readAccountName(environment),
    debug: readChoice(environment, 'CARDDAV_DEBUG', generous, say`true or false`) ?? false,
  };
}

function readConfirmCommand(environment: Environment): string | undefined {
  const command = environment.CARDDAV_CONFIRM_COMMAND?.trim();
  if (command !== '') return command;
  throw badSetting(
    say`CARDDAV_CONFIRM_COMMAND is set but blank. Give a command that asks the person, or unset it.`,
  );
}

function readAccountName(environment: Environment): string | undefined {
  const name = environment.CARDDAV_ACCOUNT_NAME?.trim();
  if (!name || ACCOUNT_NAME.test(name)) return name || undefined;
  throw badSetting(say`CARDDAV_ACCOUNT_NAME must be one word of at most 20 letters, digits or hyphens.`);
}
