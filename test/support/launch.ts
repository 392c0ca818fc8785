// Starts the server for a client: the built program as a process, or its source inside the test's worker.
// A process costs more than most tests, so `npm test` starts one only where it matters. `npm run test:full` always does.
import assert from 'node:assert/strict';
import { PassThrough } from 'node:stream';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { NODE_ARGS, PROGRAM, type Variables } from './program.ts';

export const IN_WORKER = process.env.TEST_IN_WORKER === 'true';

/** Any of these asks for a process. */
export interface LaunchOptions {
  /** For a test that reads the process's id or its standard error. */
  ownProcess?: true;
  /** Arguments for the program, such as `--demo`. */
  args?: string[];
  /** Arguments for Node, such as a memory cap. */
  nodeArgs?: string[];
  /** Another build than this run's. */
  program?: string;
}

interface Launched {
  transport: Transport;
  pid: () => number;
  stderr: () => string;
}

/** Settings that the server takes as values. The others, such as TZ or a command, act on its process. */
const PLAIN_SETTING = /^(?:BROWSER|ELICITATION|CARDDAV_(?!DEBUG|BUNDLE|\w+_COMMAND)\w+)$/;

export async function launch(variables: Variables, options: LaunchOptions): Promise<Launched> {
  const fitsInWorker =
    IN_WORKER &&
    Object.values(options).every((option) => option === undefined) &&
    Object.keys(variables).every((name) => PLAIN_SETTING.test(name));
  return fitsInWorker ? inWorker(variables) : asProcess(variables, options);
}

function asProcess(variables: Variables, { args = [], nodeArgs = [], program = PROGRAM }: LaunchOptions) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [...NODE_ARGS, ...nodeArgs, program, ...args],
    // The SDK would pass on the developer's own HOME.
    env: { HOME: '/nonexistent', ...variables },
    stderr: 'pipe',
  });
  let stderr = '';
  transport.stderr?.on('data', (chunk) => (stderr += chunk));
  return {
    transport,
    pid: () => transport.pid ?? assert.fail('The process has ended.'),
    stderr: () => stderr,
  };
}

async function inWorker(variables: Variables) {
  const { readConnection } = await import('../../src/config/connection.ts');
  const { readSettings } = await import('../../src/config/settings.ts');
  const { takeEnvironment } = await import('../../src/config/variables.ts');
  const { serve } = await import('../../src/mcp/server.ts');
  // The one setting that the server reads from its process. It holds for every session that the worker has open.
  process.env.BROWSER = variables.BROWSER ?? '';
  const environment = takeEnvironment({ ...variables });
  const configuration = { settings: readSettings(environment), connection: readConnection(environment) };
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serve(configuration, { input, output, stopped: new Promise(() => {}) });
  // Messages are lines of JSON in both directions, so the server's transport does for a client too.
  const transport = new StdioServerTransport(output, input, { maxBufferSize: Infinity });
  const hangUp = transport.close.bind(transport);
  transport.close = async () => {
    input.end();
    await served.finally(hangUp);
  };
  return { transport, pid: needsProcess, stderr: needsProcess };
}

function needsProcess(): never {
  assert.fail('This test needs `ownProcess: true`.');
}
