// From checked settings to the changes that setup makes.
import { resolve } from 'node:path';
import type { Configuration } from '../../config/settings.ts';
import { type Environment, VARIABLES } from '../../config/variables.ts';
import type { ConfirmScript } from '../../mcp/approval/confirm-scripts.ts';
import { Failure } from '../../messages/failure.ts';
import { configureHost } from './hosts/configure.ts';
import type { Host } from './hosts/hosts.ts';
import type { Step } from './step.ts';
import { backupCommand } from './system/backup-command.ts';
import { saveConfirmCommand, saveDialog } from './system/confirm-command.ts';
import { locateProgram } from './system/program.ts';
import { keepSecret } from './system/secret.ts';

export interface Choices {
  /** A variable that is named here and undefined is taken out of a host's earlier entry. */
  variables: Environment;
  hosts: readonly Host[];
  dialog?: ConfirmScript;
}

export interface Plan {
  /** What every host needs. */
  preparations: Step[];
  hosts: Step[];
  /** Why other hosts are left alone. */
  refusals: Failure[];
  /** Exports the account from a terminal, once the preparations are made. */
  backupCommand: string;
}

export async function planSetup(
  { variables, hosts, dialog }: Choices,
  { connection, settings }: Configuration,
): Promise<Plan> {
  const { node, main, install } = locateProgram();
  const secret = keepSecret(connection);
  const confirm = dialog
    ? saveDialog(dialog)
    : settings.confirmCommand
      ? saveConfirmCommand(settings.confirmCommand)
      : undefined;
  const certificates = process.env.NODE_EXTRA_CA_CERTS;
  const forHosts = {
    ...Object.fromEntries(
      VARIABLES.filter((name) => name in variables).map((name) => [name, variables[name] || undefined]),
    ),
    CARDDAV_PASSWORD: undefined,
    CARDDAV_TOKEN: undefined,
    CARDDAV_PASSWORD_COMMAND: undefined,
    CARDDAV_TOKEN_COMMAND: undefined,
    ...(secret && { [secret.variable]: secret.command }),
    ...(confirm && { CARDDAV_CONFIRM_COMMAND: confirm.command }),
    ...(settings.stateDir && { CARDDAV_STATE_DIR: settings.stateDir }),
    ...(certificates && { NODE_EXTRA_CA_CERTS: resolve(certificates) }),
  };

  const plan: Plan = {
    preparations: [install, secret, confirm].filter((step) => step !== undefined),
    hosts: [],
    refusals: [],
    backupCommand: backupCommand({ node, main, variables: forHosts }),
  };
  for (const host of hosts) {
    try {
      plan.hosts.push(await configureHost(host, { node, main, variables: forHosts }));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      plan.refusals.push(error);
    }
  }
  return plan;
}
