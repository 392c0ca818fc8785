// A real terminal, in a tmux server of its own.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Variables } from '../../support/program.ts';

const WAIT_MS = 50_000;
const EXITED = /\[exit status (\d+)\]/;

/** Runs the command with only these variables. */
export async function openTerminal(command: readonly string[], variables: Variables, cwd: string) {
  // Not TMPDIR, which may be too long a path for a Unix socket.
  const folder = mkdtempSync('/tmp/carddav-terminal-');
  const tmux = async (...args: string[]) =>
    (await promisify(execFile)('tmux', ['-u', '-f', '/dev/null', '-S', join(folder, 'socket'), ...args]))
      .stdout;
  const assignments = Object.entries({ TERM: 'xterm-256color', LANG: 'C.UTF-8', ...variables }).map((pair) =>
    pair.join('='),
  );
  const script = 'trap : INT; "$@"; echo "[exit status $?]"; read -r _';
  await tmux(
    'new-session',
    '-d',
    '-x',
    '200',
    '-y',
    '60',
    '-c',
    cwd,
    'sh',
    '-c',
    script,
    'sh',
    'env',
    '-i',
    ...assignments,
    ...command,
  );

  /** With what has scrolled away. */
  const text = async () => (await tmux('capture-pane', '-p', '-J', '-S', '-')).trimEnd();

  async function waitFor(pattern: RegExp) {
    for (const deadline = Date.now() + WAIT_MS; ; await sleep(50)) {
      const shown = await text();
      if (pattern.test(shown)) return shown;
      if (Date.now() > deadline || EXITED.test(shown))
        throw new Error(`${pattern} did not appear in:\n${shown}`);
    }
  }

  return {
    text,
    waitFor,
    /** Keys by their names in tmux, such as `Enter` and `C-c`. */
    press: (...keys: string[]) => tmux('send-keys', ...keys),
    type: (letters: string) => tmux('send-keys', '-l', '--', letters),
    exitStatus: async () => Number(EXITED.exec(await waitFor(EXITED))?.[1]),
    async close() {
      await tmux('kill-server');
      rmSync(folder, { recursive: true });
    },
  };
}
