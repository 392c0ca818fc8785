#!/usr/bin/env node
import { version } from '../package.json';
import { readBundleFields } from './cli/bundle.ts';
import { type AccountChoice, readCommand } from './cli/command-line.ts';
import { GREETING, HELP } from './cli/help.ts';
import { type Connection, readConnection } from './config/connection.ts';
import { type Configuration, readSettings } from './config/settings.ts';
import { takeEnvironment } from './config/variables.ts';
import { enableDebug } from './messages/diagnostics.ts';
import { explain } from './messages/failure.ts';

const environment = readBundleFields(takeEnvironment(process.env));

async function demoConnection(): Promise<Connection> {
  const { startDemoServer } = await import('./demo/start.ts');
  const { url, username, password } = await startDemoServer();
  return readConnection({ CARDDAV_URL: url, CARDDAV_USERNAME: username, CARDDAV_PASSWORD: password });
}

async function configure(demo: boolean, variables = environment): Promise<Configuration> {
  const settings = readSettings(variables);
  if (settings.debug) enableDebug();
  if (!demo) return { settings, connection: readConnection(variables) };
  // The demo's cards last as long as the process, so nothing about them is worth keeping.
  return { settings: { ...settings, stateDir: undefined }, connection: await demoConnection() };
}

async function serve(demo: boolean): Promise<number> {
  if (process.stdin.isTTY) {
    process.stderr.write(GREETING);
    if (!demo && !environment.CARDDAV_URL) return 1;
  }
  const { connection, settings } = await configure(demo);
  if (!settings.elicitation && !settings.confirmCommand) {
    process.stderr.write(
      'carddav-mcp: ELICITATION=false, so guarded tools use a confirm token and ask nobody.\n',
    );
  }
  const stopped = new Promise((resolve) => process.on('SIGTERM', resolve));
  const host = { input: process.stdin, output: process.stdout, stopped };
  await (await import('./mcp/server.ts')).serve({ connection, settings }, host);
  return 0;
}

function wantsSavedAccount({ account, hosts }: AccountChoice): boolean {
  return account !== undefined || hosts.length > 0 || !environment.CARDDAV_URL?.trim();
}

/** Gives the exit status. */
async function run(): Promise<number> {
  const command = readCommand(process.argv.slice(2));
  if ('choice' in command && !command.demo && wantsSavedAccount(command.choice)) {
    const status = await (await import('./cli/saved-account.ts')).runWithSavedAccount(command.choice);
    if (status !== undefined) return status;
  }
  switch (command.name) {
    case 'help':
    case 'version':
      process.stdout.write(command.name === 'help' ? HELP : `${version}\n`);
      return 0;
    case 'doctor':
      return (await import('./cli/doctor.ts')).doctor(
        (variables) => configure(command.demo, variables),
        environment,
      );
    case 'export': {
      const { exportCards } = await import('./cli/export/export.ts');
      return exportCards(await configure(command.demo), command.options);
    }
    case 'history':
      return (await import('./cli/history.ts')).showHistory(await configure(false));
    case 'setup':
      return (await import('./cli/setup/setup.ts')).setup(environment, command.options);
    case 'serve':
      return serve(command.demo);
  }
}

function report(error: unknown): number {
  process.stderr.write(`carddav-mcp: ${explain(error).render()}\n`);
  return 1;
}

// Node would print the exception, which may hold card text.
process.on('uncaughtException', (error) => process.exit(report(error)));
const status = await run().catch(report);
// Open connections must not keep the process alive, and what is on its way out must not be cut off.
process.stdout.write('', () => process.exit(status));
