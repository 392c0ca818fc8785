// Opening an address in the person's browser.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { release } from 'node:os';

export function canOpenBrowser(): boolean {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  if (BROWSER) return true;
  // Over SSH the system would open the page on a screen that the person is not looking at.
  if (process.platform === 'darwin' || process.platform === 'win32') return !SSH_CONNECTION;
  const isWsl = /microsoft/i.test(release());
  return Boolean(DISPLAY || WAYLAND_DISPLAY) || isWsl;
}

/**
 * Rejects if the opener cannot start or ends with an error. It may be the browser itself and run for hours,
 * so do not wait for this to resolve.
 */
export async function openBrowser(address: string): Promise<void> {
  const { BROWSER } = process.env;
  const opener = BROWSER ? start(BROWSER, address) : await (await import('open')).default(address);
  if (opener.exitCode === null) await once(opener, 'exit');
  if (opener.exitCode !== 0) throw new Error('The opener failed.');
}

/** By convention BROWSER is a program's path, or a command with options in which `%s` may stand for the address. */
function start(browser: string, address: string): ChildProcess {
  const [program = '', ...options] = existsSync(browser) ? [browser] : browser.trim().split(/\s+/);
  const args = (options.includes('%s') ? options : [...options, '%s']).map((option) =>
    option === '%s' ? address : option,
  );
  const child = spawn(program, args, { stdio: 'ignore', detached: true });
  child.unref();
  return child;
}
