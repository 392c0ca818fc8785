// Runs one of the start-*.sh scripts on ports and in a folder of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { reservePorts } from './ports.ts';

const START_TIMEOUT_MS = 90_000;
const KEPT_OUTPUT_CHARS = 8_000;

export interface Launched {
  readonly port: number;
  readonly dataDir: string;
  readonly stop: () => Promise<void>;
}

/** Runs a launcher script on fresh ports and a fresh directory, and waits until `probe` stops throwing. */
export async function runLauncher(
  script: string,
  args: readonly string[],
  probe: (launched: Launched) => Promise<unknown>,
): Promise<Launched> {
  const { port, release } = await reservePorts();
  // Not TMPDIR, which may be closed to service users or too long a path for a Unix socket.
  const dataDir = await mkdtemp('/tmp/carddav-server-');
  await chmod(dataDir, 0o755);

  const command = [beside('supervise.sh'), beside(script), String(port), dataDir, ...args];
  // Detached, so that Ctrl-C does not end the supervisor before it has cleaned up.
  const child = spawn('bash', command, { cwd: dataDir, detached: true });
  const closed = once(child, 'close').finally(release);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (output = (output + text).slice(-KEPT_OUTPUT_CHARS)));
  }
  const stop = async () => {
    child.stdin.destroy();
    await closed;
  };

  const launched = { port, dataDir, stop };
  // Stopping the server also breaks off a probe that it has left unanswered.
  const deadline = setTimeout(() => child.stdin.destroy(), START_TIMEOUT_MS);
  let cause: unknown;
  while (child.exitCode === null && child.signalCode === null) {
    try {
      await probe(launched);
      clearTimeout(deadline);
      return launched;
    } catch (error) {
      cause = error;
      await sleep(50);
    }
  }
  clearTimeout(deadline);
  await stop();
  throw new Error(`${script} did not start. Its output:\n${output}`, { cause });
}

function beside(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}
