import type { ToolDefinition } from '../manifest/definition.ts';
import { say } from '../messages/message.ts';
import type { Connection } from './connection.ts';
import { selectTools } from './tool-selection.ts';
import { badSetting, type Environment, readAllowList, readChoice, readInteger } from './variables.ts';

/** Everything but the connection, which `--demo` supplies itself. */
export interface Settings {
  tools: readonly ToolDefinition[];
  allowlist: readonly string[] | undefined;
  pageSize: number;
  maxResultBytes: number;
  serverSearch: boolean;
  structuredOutput: boolean;
  elicitation: boolean;
}

export interface Configuration {
  connection: Connection;
  settings: Settings;
}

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
  return {
    tools: selectTools(environment, readOnly),
    allowlist: readAllowList(environment, 'CARDDAV_ADDRESSBOOKS'),
    pageSize: readInteger(environment, 'CARDDAV_MAX_CONTACTS', 1, 500) ?? 100,
    maxResultBytes: readInteger(environment, 'CARDDAV_MAX_RESULT_BYTES', 4000, 4_000_000) ?? 40_000,
    serverSearch:
      readChoice(environment, 'CARDDAV_SEARCH', switchOf(['server'], ['local']), say`local or server`) ??
      false,
    structuredOutput: environment.CARDDAV_STRUCTURED_OUTPUT === 'true',
    elicitation:
      readChoice(environment, 'ELICITATION', switchOf(['true'], ['false']), say`true or false`) ?? true,
  };
}
