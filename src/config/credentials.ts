import { say } from '../messages/message.ts';
import { Failure } from '../messages/failure.ts';
import { badSetting, type Environment } from './variables.ts';

type CommandVariable = 'CARDDAV_PASSWORD_COMMAND' | 'CARDDAV_TOKEN_COMMAND';

export interface SecretCommand {
  command: string;
  variable: CommandVariable;
}

export type Secret = string | SecretCommand;

export type Credentials =
  | { kind: 'none' }
  | {
      kind: 'password';
      username: string;
      secret: Secret;
      /** It holds a `$`, and has passed through the bundle's loader, which turns `$$` into `$`. */
      mayBeAltered?: boolean;
    }
  | { kind: 'token'; secret: Secret };

/** An empty variable counts as unset, because hosts fill unused fields of their forms that way. */
export function readCredentials(environment: Environment): Credentials {
  const username = environment.CARDDAV_USERNAME?.trim();
  const password = readSecret(environment, 'CARDDAV_PASSWORD', 'CARDDAV_PASSWORD_COMMAND');
  const token = readSecret(environment, 'CARDDAV_TOKEN', 'CARDDAV_TOKEN_COMMAND');

  if (token) {
    if (username || password) {
      throw badSetting(
        say`${typeof token === 'string' ? 'CARDDAV_TOKEN' : token.variable} cannot be combined with CARDDAV_USERNAME, CARDDAV_PASSWORD or CARDDAV_PASSWORD_COMMAND. Keep one way of signing in.`,
      );
    }
    return { kind: 'token', secret: typeof token === 'string' ? checkToken(token, 'CARDDAV_TOKEN') : token };
  }
  if (!username && !password) return { kind: 'none' };
  if (!username) {
    throw badSetting(
      say`CARDDAV_USERNAME is not set. CARDDAV_PASSWORD and CARDDAV_PASSWORD_COMMAND need it.`,
    );
  }
  if (!password) {
    throw badSetting(
      say`CARDDAV_USERNAME is set without a password. Set CARDDAV_PASSWORD or CARDDAV_PASSWORD_COMMAND.`,
    );
  }
  if (/[:\p{Cc}]/u.test(username)) {
    throw badSetting(say`CARDDAV_USERNAME holds a colon or a control character. Give the user name alone.`);
  }
  const mayBeAltered = environment.CARDDAV_BUNDLE === 'true' && environment.CARDDAV_PASSWORD?.includes('$');
  return { kind: 'password', username, secret: password, mayBeAltered };
}

function readSecret(
  environment: Environment,
  plain: 'CARDDAV_PASSWORD' | 'CARDDAV_TOKEN',
  variable: CommandVariable,
): Secret | undefined {
  const command = environment[variable]?.trim();
  if (command && environment[plain])
    throw badSetting(say`${plain} and ${variable} are both set. Keep one of them.`);
  return command ? { command, variable } : environment[plain];
}

/** The token as it goes into a header. */
export function checkToken(text: string, source: 'CARDDAV_TOKEN' | CommandVariable): string {
  const token = text.trim().replace(/^Bearer +/i, '');
  if (/^[\x21-\x7e]+$/.test(token)) return token;
  throw new Failure(
    source === 'CARDDAV_TOKEN' ? 'bad_setting' : 'secret_command',
    say`${source} must give the token alone: visible ASCII characters, without spaces.`,
  );
}
