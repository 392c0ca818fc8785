// Reading single variables. No message repeats a value: any of them might be a misplaced password.
import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { Failure } from '../messages/failure.ts';
import { say, type Message } from '../messages/message.ts';
import { areNearlyEqual } from '../text/typing-slips.ts';

const SECRET_VARIABLES = [
  'CARDDAV_USERNAME',
  'CARDDAV_PASSWORD',
  'CARDDAV_TOKEN',
  'CARDDAV_PASSWORD_COMMAND',
  'CARDDAV_TOKEN_COMMAND',
] as const;

export const VARIABLES = [
  'CARDDAV_URL',
  ...SECRET_VARIABLES,
  'CARDDAV_ALLOW_PLAINTEXT',
  'CARDDAV_INSECURE_TLS',
  'CARDDAV_CLIENT_CERT',
  'CARDDAV_CLIENT_KEY',
  'HTTPS_PROXY',
  'NO_PROXY',
  'CARDDAV_READ_ONLY',
  'CARDDAV_ADDRESSBOOKS',
  'CARDDAV_ALLOW_TOOLS',
  'CARDDAV_DENY_TOOLS',
  'CARDDAV_MAX_CONTACTS',
  'CARDDAV_MAX_RESULT_BYTES',
  'CARDDAV_SEARCH',
  'CARDDAV_STRUCTURED_OUTPUT',
  'CARDDAV_DEFAULT_ADDRESSBOOK',
  'CARDDAV_SHOW_NAMES',
  'CARDDAV_CONFIRM_COMMAND',
  'CARDDAV_STATE_DIR',
  'CARDDAV_ACCOUNT_NAME',
  // Set by the bundle's manifest alone.
  'CARDDAV_BUNDLE',
  'CARDDAV_DEBUG',
  'ELICITATION',
] as const;

/** A slip in one of these names would leave a protection off without a word. */
const PROTECTIONS = [
  'CARDDAV_READ_ONLY',
  'CARDDAV_ADDRESSBOOKS',
  'CARDDAV_ALLOW_TOOLS',
  'CARDDAV_DENY_TOOLS',
  'CARDDAV_CONFIRM_COMMAND',
] as const;

/** What a bundle's host passes for an optional field that was never filled in. */
const UNFILLED = /^\$\{user_config\.\w+\}$/;

export type Variable = (typeof VARIABLES)[number];
export type Environment = Readonly<Partial<Record<Variable, string>>> & {
  /** A protection that is unset, while a variable with nearly its name is set. */
  readonly misspelt?: Variable;
};

/** Copies the settings, and deletes the secrets so that no child process or inspector finds them. */
export function takeEnvironment(source: NodeJS.ProcessEnv): Environment {
  const environment = Object.fromEntries(VARIABLES.map((name) => [name, valueOf(source, name)]));
  for (const name of SECRET_VARIABLES) delete source[name];
  const unknown = Object.keys(source).filter((name) => !Object.hasOwn(environment, name));
  const misspelt = PROTECTIONS.find(
    (name) =>
      environment[name] === undefined &&
      unknown.some((other) => areNearlyEqual(lettersOf(name), lettersOf(other))),
  );
  return { ...environment, misspelt };
}

function valueOf(source: NodeJS.ProcessEnv, name: Variable): string | undefined {
  let value = source[name];
  // Other programs share these two, and read them in either letter case.
  if (name === 'HTTPS_PROXY') value = source.https_proxy || value;
  // Both lists count, so that adding a host to either one works.
  if (name === 'NO_PROXY') value = [...new Set([value, source.no_proxy])].filter(Boolean).join() || undefined;
  // A settings file from Windows leaves a carriage return after every value. Spaces may be part of a password.
  value = value?.replace(/[\r\n]+$/, '');
  return UNFILLED.test(value ?? '') ? undefined : value;
}

/** A name without what people commonly get wrong about it. */
function lettersOf(name: string): string {
  return name.toUpperCase().replace(/[_-]/g, '').replace('ALLOWED', 'ALLOW').replace('DENIED', 'DENY');
}

export function badSetting(message: Message): Failure {
  return new Failure('bad_setting', message);
}

/** The variable's meaning among `choices`, in any case. Unset or empty gives undefined. */
export function readChoice<T>(
  environment: Environment,
  name: Variable,
  choices: ReadonlyMap<string, T>,
  remedy: Message,
): T | undefined {
  const value = environment[name]?.trim().toLowerCase();
  if (!value) return undefined;
  if (!choices.has(value)) throw badSetting(say`${name} has an unrecognised value. Set it to ${remedy}.`);
  return choices.get(value);
}

export function readInteger(
  environment: Environment,
  name: Variable,
  min: number,
  max: number,
): number | undefined {
  const value = environment[name]?.trim();
  if (!value) return undefined;
  if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
  throw badSetting(say`${name} must be a whole number from ${min} to ${max}, in digits alone.`);
}

/** Hosts expand no `~`, and start us in a folder of their own choosing. */
export function readPath(environment: Environment, name: Variable, example: Message): string | undefined {
  const path = environment[name]?.trim().replace(/^~(?=$|[/\\])/, homedir);
  if (!path || isAbsolute(path)) return path || undefined;
  throw badSetting(say`${name} is not an absolute path. Give the whole path, such as ${example}.`);
}

export function readList(environment: Environment, name: Variable): string[] | undefined {
  return environment[name]
    ?.split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** A list of what is allowed. Empty is refused, because it could mean everything or nothing. */
export function readAllowList(environment: Environment, name: Variable): string[] | undefined {
  const entries = readList(environment, name);
  if (entries?.length !== 0) return entries;
  throw badSetting(say`${name} is set but empty. List what is allowed, or unset it to allow everything.`);
}
