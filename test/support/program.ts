import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export type Variables = Record<string, string>;

/** This run's build, or outside vitest the one in dist/. */
export const PROGRAM =
  process.env.CARDDAV_MCP_PROGRAM ?? fileURLToPath(new URL('../../dist/main.js', import.meta.url));

export function loginOf(server: { url: string; username: string; password: string }): Variables {
  return { CARDDAV_URL: server.url, CARDDAV_USERNAME: server.username, CARDDAV_PASSWORD: server.password };
}

/** Runs the command to its end, with standard input closed and only these variables. */
export async function runProgram(args: string[], variables: Variables = {}) {
  const child = spawn(process.execPath, [PROGRAM, ...args], {
    env: { PATH: process.env.PATH, ...variables },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [bytes, stderr] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status: child.exitCode, stdout: bytes.toString(), bytes, stderr };
}
