// From checked settings to the changes that setup makes.
import { createHash } from 'node:crypto';
import { join, resolve } from 'node:path';
import type { Configuration } from '../../config/settings.ts';
import { type Environment, VARIABLES } from '../../config/variables.ts';
import { Failure } from '../../messages/failure.ts';
import { writePrivateFile } from '../../state/folder.ts';
import { configureHost, type Server } from './hosts/configure.ts';
import { withAccount } from './hosts/entries.ts';
import type { Host } from './hosts/host.ts';
import { ownFolder } from './system/folders.ts';
import { locateProgram } from './system/program.ts';
import { Script } from './system/script.ts';
import { saveSecret } from './system/secret.ts';
import type { Step } from './system/step.ts';

export interface Choices {
  account: string;
  /** An undefined variable is removed from a host's earlier entry. One that is not listed keeps its earlier value. */
  variables: Environment;
  hosts: readonly Host[];
}

export interface Plan {
  /** What every host needs. */
  preparations: Step[];
  hosts: Step[];
  /** Why other hosts are left alone. */
  refusals: Failure[];
}

export async function planSetup(
  { account, variables, hosts }: Choices,
  { connection, settings }: Configuration,
): Promise<Plan> {
  const { node, main, install } = locateProgram();
  const secret = saveSecret(connection, account);
  const confirm = settings.confirmCommand ? saveConfirmCommand(settings.confirmCommand) : undefined;
  const proxy = variables.HTTPS_PROXY?.includes('@') ? saveProxy(variables.HTTPS_PROXY, account) : undefined;
  const { BROWSER, VSCODE_IPC_HOOK_CLI, NODE_EXTRA_CA_CERTS } = process.env;
  const chosen = VARIABLES.filter((name) => name in variables).map((name) => [
    name,
    variables[name] || undefined,
  ]);

  const server: Server = {
    account,
    command: node,
    args: proxy ? [proxy.nodeOption, main] : [main],
    variables: {
      ...Object.fromEntries(chosen),
      CARDDAV_PASSWORD: undefined,
      CARDDAV_TOKEN: undefined,
      CARDDAV_PASSWORD_COMMAND: undefined,
      CARDDAV_TOKEN_COMMAND: undefined,
      ...(secret && { [secret.variable]: secret.command }),
      ...(confirm && { CARDDAV_CONFIRM_COMMAND: confirm.command }),
      CARDDAV_STATE_DIR: settings.stateDir,
      ...(proxy && { HTTPS_PROXY: undefined }),
      // The BROWSER of VS Code's terminal works only while that window is open.
      ...(BROWSER && !VSCODE_IPC_HOOK_CLI && { BROWSER }),
      ...(NODE_EXTRA_CA_CERTS && { NODE_EXTRA_CA_CERTS: resolve(NODE_EXTRA_CA_CERTS) }),
    },
  };

  const preparations = [install, secret, confirm, proxy].filter((step) => step !== undefined);
  const plan: Plan = { preparations, hosts: [], refusals: [] };
  for (const host of hosts) {
    try {
      plan.hosts.push(await configureHost(host, server));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      plan.refusals.push(error);
    }
  }
  return plan;
}

/** The script is named after the command, so hosts that were given different commands each keep theirs. */
function saveConfirmCommand(command: string): Step & { command: string } {
  const script = new Script(`ask-${createHash('sha256').update(command).digest('hex').slice(0, 8)}`);
  return {
    command: script.command,
    preview: `Your confirm command is saved as ${script.path}.`,
    async run() {
      await script.write(command);
      return `Saved your confirm command as ${script.path}.`;
    },
  };
}

/** A proxy's address with a password stays out of the hosts' files. Node itself loads it from a private one. */
function saveProxy(address: string, account: string): Step & { nodeOption: string } {
  const path = join(ownFolder('config'), `${withAccount('proxy', account)}.env`);
  return {
    nodeOption: `--env-file=${path}`,
    preview: `HTTPS_PROXY holds a sign-in, so it goes to ${path}, which only you can read.`,
    async run() {
      await writePrivateFile(path, `HTTPS_PROXY='${address.trim().replaceAll("'", '%27')}'\n`);
      return `Saved HTTPS_PROXY in ${path}.`;
    },
  };
}
