#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { version } from '../package.json';
import { HELP } from './cli/help.ts';
import { type Connection, readConnection } from './config/connection.ts';
import { type Configuration, readSettings } from './config/settings.ts';
import { type Environment, takeEnvironment } from './config/variables.ts';
import { enableDebug } from './messages/diagnostics.ts';
import { explain, Failure } from './messages/failure.ts';
import { say } from './messages/message.ts';

const environment = takeEnvironment(process.env);

function readCommand(): { demo: boolean; name: string; book?: string } {
  const flag = { type: 'boolean' } as const;
  const options = { demo: flag, help: { ...flag, short: 'h' }, version: { ...flag, short: 'v' } };
  const { values, positionals } = parseArgs({ options, strict: false });
  const [name = 'serve', book] = positionals;
  if (values.help || values.version) return { demo: false, name: values.help ? 'help' : 'version' };
  const flags = Object.entries(values);
  const known = positionals.length <= (name === 'export' ? 2 : name === 'doctor' ? 1 : 0);
  if (known && flags.every(([key, value]) => key === 'demo' && value === true))
    return { demo: 'demo' in values, name, book };
  // The argument is not repeated, because it might be a password.
  throw new Failure('bad_argument', say`Unknown command or option. See carddav-mcp --help.`);
}

async function connectionFor(demo: boolean, variables: Environment): Promise<Connection> {
  if (!demo) return readConnection(variables);
  const { startDemoServer } = await import('./demo/start.ts');
  const { url, username, password } = await startDemoServer();
  return readConnection({ CARDDAV_URL: url, CARDDAV_USERNAME: username, CARDDAV_PASSWORD: password });
}

/** Gives the exit status. */
async function run(): Promise<number> {
  const { demo, name, book } = readCommand();
  const configure = async (): Promise<Configuration> => {
    const settings = readSettings(environment);
    if (settings.debug) enableDebug();
    // The demo's cards last as long as the process, so nothing about them is worth keeping.
    if (demo) settings.stateDir = undefined;
    return { settings, connection: await connectionFor(demo, environment) };
  };
  if (name === 'help' || name === 'version') {
    process.stdout.write(name === 'help' ? HELP : `${version}\n`);
    return 0;
  }
  if (name === 'doctor') return (await import('./cli/doctor.ts')).doctor(configure);
  const { connection, settings } = await configure();
  if (name === 'export') return (await import('./cli/export.ts')).exportCards(connection, settings, book);

  if (!settings.elicitation) {
    process.stderr.write(
      'carddav-mcp: ELICITATION=false, so guarded tools use a confirm token and ask nobody.\n',
    );
  }
  await (await import('./mcp/server.ts')).serve(connection, settings);
  return 0;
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
