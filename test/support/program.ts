import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export type Variables = Record<string, string>;

/** This run's build, or outside vitest the one in dist/. */
export const PROGRAM =
  process.env.CARDDAV_MCP_PROGRAM ?? fileURLToPath(new URL('../../dist/main.js', import.meta.url));

/**
 * Most tests start a process for a few calls, so V8 is told not to spend time on making it fast later. That saves
 * about a third of the CPU time. The benchmark runs without these.
 */
export const NODE_ARGS = process.env.VITEST
  ? ['--liftoff-only', '--no-regexp-tier-up', '--no-regexp-optimization', '--min-semi-space-size=16']
  : [];

export function loginOf(server: { url: string; username: string; password: string }): Variables {
  return { CARDDAV_URL: server.url, CARDDAV_USERNAME: server.username, CARDDAV_PASSWORD: server.password };
}

/** Runs the command to its end, with standard input closed and only these variables. */
export async function runProgram(args: string[], variables: Variables = {}) {
  const child = spawn(process.execPath, [...NODE_ARGS, PROGRAM, ...args], {
    // Without HOME, a command would find the developer's own account in a host's configuration.
    env: { PATH: process.env.PATH, HOME: '/nonexistent', ...variables },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [bytes, stderr] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status: child.exitCode, stdout: bytes.toString(), bytes, stderr };
}
