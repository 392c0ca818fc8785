import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { available } from '../servers/installed.ts';
import { commandOf, HOSTS } from './table.ts';

/** Runs a command with no network but loopback. When it ends, so does every daemon that a host left behind. */
export const ISOLATED = [
  ...'unshare --net --pid --fork --kill-child --mount-proc sh -c'.split(' '),
  'ip link set lo up && "$@"',
  'sh',
];

/** Why the real hosts cannot be run here, if they cannot. */
export function obstacle() {
  if (!HOSTS.every((host) => existsSync(commandOf(host))))
    return 'They are not installed. Run:\n  npm install --no-save --prefix test/hosts/installed';
  if (!available('radicale') || !available('tmux') || !available('ip'))
    return 'They need root, Radicale, tmux and ip.';
  const [command = '', ...args] = ISOLATED;
  return spawnSync(command, [...args, 'true']).status === 0
    ? undefined
    : 'No network namespace can be made here.';
}

/** Vitest's global set-up. */
export default function reportSkippedHosts() {
  const reason = obstacle();
  if (!reason) return;
  const tests = `The tests in test/hosts, which run ${HOSTS.map(({ name }) => name).join(', ')},`;
  if (process.env.CI === 'true') throw new Error(`${tests} may not be skipped with CI=true. ${reason}`);
  console.warn(`${tests} are skipped. ${reason}`);
}
