// `carddav-mcp setup`. Nothing is written before the last question has been answered.
import { existsSync } from 'node:fs';
import { cancel, intro, log, outro } from '@clack/prompts';
import { readConnection } from '../../config/connection.ts';
import { type Configuration, readSettings } from '../../config/settings.ts';
import type { Environment } from '../../config/variables.ts';
import { badArgument, Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { SetupOptions } from '../command-line.ts';
import { doctor } from '../doctor.ts';
import { DEFAULT_ACCOUNT, isSameSignIn, readEntries } from './hosts/entries.ts';
import type { Host } from './hosts/host.ts';
import { hostsNamed, knownHosts, needsHost } from './hosts/hosts.ts';
import { type Choices, type Plan, planSetup } from './plan.ts';
import { askAccount } from './questions/account.ts';
import { askOptions } from './questions/options.ts';
import { askSeveral, askYesNo, stopped, wrapped } from './questions/prompts.ts';
import { ownFolder } from './system/folders.ts';
import type { Step } from './system/step.ts';

const DIRECT_CONNECTION: Environment = {
  HTTPS_PROXY: undefined,
  NO_PROXY: undefined,
  CARDDAV_CLIENT_CERT: undefined,
  CARDDAV_CLIENT_KEY: undefined,
};

/** Gives the exit status. */
export async function setup(environment: Environment, options: SetupOptions): Promise<number> {
  const hosts = hostsNamed(options.hosts);
  if (options.yes && hosts.length === 0) throw needsHost(say`--yes needs --host`);
  if (!options.yes && !(process.stdin.isTTY && process.stdout.isTTY)) {
    throw badArgument(
      say`setup asks questions, so it needs a terminal. Without one, set the variables and run carddav-mcp setup --host NAME --yes.`,
    );
  }
  const name = options.account ?? environment.CARDDAV_ACCOUNT_NAME?.trim();
  const account = name?.toLowerCase() || DEFAULT_ACCOUNT;
  const variables = {
    ...environment,
    CARDDAV_ACCOUNT_NAME: account === DEFAULT_ACCOUNT ? undefined : name,
    // Here an empty CARDDAV_STATE_DIR means that the history is declined, and an unset one that nothing was said.
    ...(options.noHistory && { CARDDAV_STATE_DIR: '' }),
  };

  intro('carddav-mcp setup');
  try {
    const given = { account, variables, hosts };
    return await carryOut(await (options.yes ? withDefaults(given) : interview(given)), options.yes);
  } catch (error) {
    if (options.yes || !(error instanceof Failure)) throw error;
    cancel(error.message);
    return 1;
  }
}

/** Under `--yes` an unset variable is removed from an earlier entry, but its confirm command and state folder stay. */
async function withDefaults(given: Choices): Promise<Choices> {
  const { CARDDAV_CONFIRM_COMMAND, CARDDAV_STATE_DIR, ...others } = given.variables;
  const earlier = await earlierVariables(given);
  const variables = {
    ...others,
    ...(CARDDAV_CONFIRM_COMMAND !== undefined && { CARDDAV_CONFIRM_COMMAND }),
    CARDDAV_STATE_DIR: CARDDAV_STATE_DIR ?? (earlier?.CARDDAV_STATE_DIR || ownFolder('state')),
  };
  return { ...given, variables };
}

async function interview(given: Choices): Promise<Choices> {
  // A bad variable is better reported before the questions than after them.
  readSettings(given.variables);
  const set = Object.fromEntries(Object.entries(given.variables).filter(([, value]) => value !== undefined));
  const { variables, books } = await askAccount(set);
  // Asked first, so that the options start from what these hosts have now.
  const hosts = given.hosts.length > 0 ? given.hosts : await askHosts();
  const earlier = await earlierVariables({ ...given, variables, hosts });
  // An earlier entry without a state folder has declined it.
  const before = { ...(earlier && { CARDDAV_STATE_DIR: '', ...earlier }), ...set };
  const chosen = await askOptions(books, readConnection(variables).credentials, before);
  return {
    account: given.account,
    // A proxy and a client certificate are saved as they have just worked, whatever an earlier entry had.
    variables: { ...DIRECT_CONNECTION, ...variables, ...chosen },
    hosts,
  };
}

function askHosts(): Promise<Host[]> {
  const hosts = knownHosts();
  const found = hosts.filter(({ folder }) => existsSync(folder));
  return askSeveral({
    message: 'Which assistants should get your contacts?',
    options: hosts.map((value) => ({
      value,
      label: value.label,
      hint: found.includes(value) ? 'found' : undefined,
    })),
    initialValues: found,
  });
}

/** Those of the first host that already has this account, starting with the chosen ones. */
async function earlierVariables({ account, variables, hosts }: Choices): Promise<Environment | undefined> {
  const entries = await readEntries([...hosts, ...knownHosts()]);
  return entries.find((entry) => entry.account === account && isSameSignIn(entry.variables, variables))
    ?.variables;
}

function configure(variables: Environment): Configuration {
  return { settings: readSettings(variables), connection: readConnection(variables) };
}

async function carryOut(choices: Choices, yes: boolean): Promise<number> {
  log.step('Checking everything, as carddav-mcp doctor does');
  if ((await doctor(configure, choices.variables)) !== 0) {
    if (yes) throw new Failure('bad_setting', say`A check failed, so nothing was changed.`);
    if (!(await askYesNo('A check failed. Go on all the same?', false))) throw stopped();
  }

  const configuration = configure(choices.variables);
  const plan = await planSetup(choices, configuration);
  for (const { message } of plan.refusals) log.error(message);
  if (plan.hosts.length === 0) throw new Failure('unsupported', say`Nothing was changed.`);
  const { stateDir, elicitation, confirmCommand } = configuration.settings;
  log.info(describeHistory(stateDir));
  for (const { preview } of [...plan.preparations, ...plan.hosts]) log.info(preview);
  if (!elicitation && !confirmCommand)
    log.warn('ELICITATION=false is set, so the assistant can approve its own changes. Unset it to be asked.');
  for (const { first } of choices.hosts) if (first) log.warn(wrapped(first));
  if (!yes && !(await askYesNo('Make these changes?', true))) throw stopped();

  if (!(await apply(plan)) || plan.refusals.length > 0) {
    outro('Not everything was set up. See above.');
    return 1;
  }
  log.info(wrapped(await describeCommands(choices.account, stateDir)));
  outro('Done. Try asking: "Whose birthday is next?"');
  return 0;
}

async function describeCommands(account: string, stateDir: string | undefined): Promise<string> {
  const commands = `carddav-mcp doctor checks the account, and export makes a backup.${stateDir ? ' history undoes changes.' : ''}`;
  if ((await readEntries(knownHosts())).every((entry) => entry.account === account)) return commands;
  return `${commands} With several accounts they need --name, also in a scheduled backup: --name ${account} for this one.`;
}

function describeHistory(stateDir: string | undefined): string {
  return stateDir
    ? `The undo history and an index of your contacts are kept in ${stateDir}. setup --no-history declines that.`
    : 'No undo history is kept on disk, so a change cannot be undone after the assistant restarts.';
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
    if (step.waitsFor) log.step(`Waiting for ${step.waitsFor}`);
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
