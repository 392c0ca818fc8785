// Lets doctor, export and history use the account that setup wrote into a host's configuration.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { isAbsolute } from 'node:path';
import { badSetting, VARIABLES } from '../config/variables.ts';
import { badArgument } from '../messages/failure.ts';
import { join, type Message, say, trusted } from '../messages/message.ts';
import type { AccountChoice } from './command-line.ts';
import { DEFAULT_ACCOUNT, type Entry, isSameSignIn, readEntries } from './setup/hosts/entries.ts';
import { hostsNamed, knownHosts } from './setup/hosts/hosts.ts';

const RESTRICTIONS = [
  'CARDDAV_ADDRESSBOOKS',
  'CARDDAV_READ_ONLY',
  'CARDDAV_ALLOW_TOOLS',
  'CARDDAV_DENY_TOOLS',
];
/** Never taken from the terminal, where they belong to another server. Start-up has removed its credentials already. */
const CONNECTION = [
  'CARDDAV_ALLOW_PLAINTEXT',
  'CARDDAV_INSECURE_TLS',
  'CARDDAV_CLIENT_CERT',
  'CARDDAV_CLIENT_KEY',
];

/**
 * Runs the command again with the entry's variables, and gives its exit status. It takes a new process, because Node
 * reads NODE_EXTRA_CA_CERTS and `--env-file` only as it starts. Gives undefined if no account was named and none is saved.
 */
export async function runWithSavedAccount(choice: AccountChoice): Promise<number | undefined> {
  const entry = await chooseEntry(choice);
  if (!entry) return undefined;
  for (const line of describeUse(entry)) process.stderr.write(`carddav-mcp: ${line}\n`);
  refuseReferences(entry);

  const nodeOptions = entry.command.filter((word) => word.startsWith('--env-file='));
  const child = spawn(process.execPath, [...nodeOptions, process.argv[1] ?? '', ...choice.otherArgs], {
    env: environmentFor(entry),
    stdio: 'inherit',
  });
  // A terminal signals both processes, and a second signal at once would cut the child's clean-up short.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => setTimeout(() => child.kill(signal), 200));
  await once(child, 'exit');
  return child.signalCode ? 128 + constants.signals[child.signalCode] : (child.exitCode ?? 1);
}

async function chooseEntry({ account, hosts }: AccountChoice): Promise<Entry | undefined> {
  const all = (await readEntries(knownHosts())).filter(({ variables }) => variables.CARDDAV_URL?.trim());
  if (all.length === 0 && account === undefined && hosts.length === 0) return undefined;

  const hostNames = hostsNamed(hosts).map(({ name }) => name);
  const matches = all.filter(
    (entry) =>
      (account === undefined || [entry.account, entry.key].includes(account.toLowerCase())) &&
      (hostNames.length === 0 || hostNames.includes(entry.host.name)),
  );
  const [first] = matches;
  if (!first) {
    const remedy = all.length > 0 ? say`There are:\n${list(all)}` : say`Run carddav-mcp setup first.`;
    throw badArgument(say`No such account has been set up. ${remedy}`);
  }
  if (
    !matches.every(
      (entry) => entry.account === first.account && isSameSignIn(entry.variables, first.variables),
    )
  )
    throw badArgument(say`Several accounts are set up. Choose one:\n${list(matches)}`);
  // Several hosts may have this account. One with a state folder serves history too.
  return matches.find(({ variables }) => variables.CARDDAV_STATE_DIR) ?? first;
}

/** A line for each account, with the options that choose it. `--host` is needed where two accounts share a name. */
function list(entries: readonly Entry[]): Message {
  const lines = entries.map((entry) => {
    const namesakes = entries.filter(({ account }) => account === entry.account);
    const isUnique = namesakes.every(({ variables }) => isSameSignIn(variables, entry.variables));
    const labels = new Set((isUnique ? namesakes : [entry]).map(({ host }) => host.label));
    return `  --name ${entry.account}${isUnique ? '' : ` --host ${entry.host.name}`}  (in ${[...labels].join(', ')})`;
  });
  return join([...new Set(lines)].map(trusted), '\n');
}

/** Names variables, and never their values. */
function describeUse({ account, key, host, file, command, variables }: Entry): string[] {
  const restrictions = RESTRICTIONS.filter((name) => variables[name]);
  const overridden = Object.keys(variables).filter(
    (name) => name.startsWith('CARDDAV_') && process.env[name] && process.env[name] !== variables[name],
  );
  const missing = command.find((word) => isAbsolute(word) && !existsSync(word));
  const setup = `carddav-mcp setup${account === DEFAULT_ACCOUNT ? '' : ` --name ${account}`}`;
  return [
    `Using the account "${account}": the entry "${key}" of ${host.label}, in ${file}. ${setup} changes it.`,
    restrictions.length > 0 && `Its restrictions apply: ${restrictions.join(', ')}.`,
    overridden.length > 0 && `It overrides this terminal's ${overridden.join(', ')}.`,
    missing !== undefined && `${host.label} cannot start it, because ${missing} is gone. Run ${setup} again.`,
  ].filter((line) => line !== false);
}

/** An entry written by hand may hold `${NAME}` or the like, which would be sent as the password. */
function refuseReferences({ host, variables }: Entry): void {
  const name = VARIABLES.find((each) => host.expands?.(variables[each] ?? ''));
  if (!name) return;
  throw badSetting(
    say`The entry's ${name} refers to a value that only ${trusted(host.label)} can fill in. Set CARDDAV_URL and the sign-in in this terminal instead.`,
  );
}

/** The entry decides about the account. The terminal's proxy and browser win, and both may add to NO_PROXY. */
function environmentFor({ variables }: Entry): NodeJS.ProcessEnv {
  const fromEntry = (pattern: RegExp): [string, string | undefined][] =>
    Object.entries(variables).filter(([name]) => pattern.test(name));
  return Object.fromEntries([
    ...fromEntry(/^(?:HTTPS_PROXY|BROWSER)$/i),
    ...Object.entries(process.env).filter(([name]) => !CONNECTION.includes(name)),
    ...fromEntry(/^(?:CARDDAV|ELICITATION$|NODE_EXTRA_CA_CERTS$)/i),
    ['NO_PROXY', [variables.NO_PROXY, variables.no_proxy, process.env.NO_PROXY].filter(Boolean).join()],
  ]);
}
