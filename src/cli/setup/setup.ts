// `carddav-mcp setup`. Nothing is written before the last question has been answered.
import { existsSync } from 'node:fs';
import { cancel, intro, log, outro } from '@clack/prompts';
import { readConnection } from '../../config/connection.ts';
import { type Configuration, readSettings } from '../../config/settings.ts';
import type { Environment } from '../../config/variables.ts';
import { Failure } from '../../messages/failure.ts';
import { type Message, say, trusted } from '../../messages/message.ts';
import { doctor } from '../doctor.ts';
import { earlierVariables } from './hosts/configure.ts';
import { type Host, knownHosts } from './hosts/hosts.ts';
import { type Choices, type Plan, planSetup } from './plan.ts';
import { askAccount, readAddress } from './questions/account.ts';
import { askHosts, askOptions } from './questions/options.ts';
import { askYesNo, stopped } from './questions/prompts.ts';
import type { Step } from './step.ts';

/** Gives the exit status. */
export async function setup(
  environment: Environment,
  options: { hosts: string[]; yes: boolean },
): Promise<number> {
  const named = hostsNamed(options.hosts);
  if (options.yes && named.length === 0) throw needsHost(say`--yes needs --host`);
  if (!options.yes && !(process.stdin.isTTY && process.stdout.isTTY)) {
    throw new Failure(
      'bad_argument',
      say`setup asks questions, so it needs a terminal. Without one, set the variables and run carddav-mcp setup --host NAME --yes.`,
    );
  }
  intro('carddav-mcp setup');
  try {
    const choices = options.yes
      ? { variables: environment, hosts: named }
      : await interview(environment, named);
    return await carryOut(choices, options.yes);
  } catch (error) {
    if (options.yes || !(error instanceof Failure)) throw error;
    cancel(error.message);
    return 1;
  }
}

function hostsNamed(names: readonly string[]): Host[] {
  const wanted = new Set(names.map((name) => name.trim().toLowerCase()));
  const hosts = knownHosts().filter(({ name }) => wanted.has(name));
  if (hosts.length < wanted.size) throw needsHost(say`--host names no host that setup knows`);
  return hosts;
}

function needsHost(fault: Message): Failure {
  const names = knownHosts().map(({ name }) => name);
  return new Failure('bad_argument', say`${fault}. Give one of: ${trusted(names.join(', '))}.`);
}

async function interview(environment: Environment, named: readonly Host[]): Promise<Choices> {
  // A bad variable is better reported before the questions than after them.
  readSettings(environment);
  const account = await askAccount(environment);
  const { credentials } = readConnection(account.variables);
  const known = knownHosts();
  const found = known.filter(({ folder }) => existsSync(folder));
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== undefined));
  const earlier = await earlierChoices([...named, ...known], account.variables);
  const { variables, dialog } = await askOptions(account.books, credentials, given, earlier);
  return {
    variables: { ...given, ...account.variables, ...variables },
    hosts: named.length > 0 ? named : await askHosts(known, found),
    dialog,
  };
}

/** The variables of the first host that already has this account. */
async function earlierChoices(hosts: readonly Host[], account: Environment): Promise<Environment> {
  const entries = await Promise.all(hosts.map(earlierVariables));
  const origin = readAddress(account.CARDDAV_URL)?.origin;
  const isSameAccount = ({ CARDDAV_URL, CARDDAV_USERNAME }: Environment): boolean =>
    readAddress(CARDDAV_URL)?.origin === origin && CARDDAV_USERNAME === account.CARDDAV_USERNAME;
  return entries.find(isSameAccount) ?? {};
}

function configure(variables: Environment): Configuration {
  return { settings: readSettings(variables), connection: readConnection(variables) };
}

async function carryOut(choices: Choices, unasked: boolean): Promise<number> {
  log.step('Checking everything, as carddav-mcp doctor does');
  if ((await doctor(configure, choices.variables)) !== 0) {
    if (unasked) throw new Failure('bad_setting', say`A check failed, so nothing was changed.`);
    if (!(await askYesNo('A check failed. Go on all the same?', false))) throw stopped();
  }

  const plan = await planSetup(choices, configure(choices.variables));
  for (const { message } of plan.refusals) log.error(message);
  if (plan.hosts.length === 0) throw new Failure('unsupported', say`Nothing was changed.`);
  for (const { preview } of [...plan.preparations, ...plan.hosts]) log.info(preview);
  if (!unasked && !(await askYesNo('Make these changes?', true))) throw stopped();

  const complete = (await apply(plan)) && plan.refusals.length === 0;
  outro(complete ? 'Done. Try asking: "Whose birthday is next?"' : 'Not everything was set up. See above.');
  // Outside clack's frame, so that the line can be copied whole.
  if (complete)
    process.stdout.write(
      `A terminal does not have these settings. To make a backup from one, run:\n\n${plan.backupCommand}\n\n`,
    );
  return complete ? 0 : 1;
}

/** One host's failure does not hold up the others. */
async function apply({ preparations, hosts }: Plan): Promise<boolean> {
  for (const step of preparations) if (!(await attempt(step))) return false;
  let complete = true;
  for (const step of hosts) complete = (await attempt(step)) && complete;
  return complete;
}

async function attempt(step: Step): Promise<boolean> {
  try {
    log.success(await step.run());
    return true;
  } catch (error) {
    if (error instanceof Failure) log.error(error.message);
    else if (error instanceof Error && 'code' in error && 'path' in error)
      log.error(
        `${String(error.path)} cannot be written (${String(error.code)}). Check its folder's permissions and the room on its disk.`,
      );
    else throw error;
    return false;
  }
}
