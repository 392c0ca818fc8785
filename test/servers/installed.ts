import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { modulesOf, type Program, type ProgramName, PROGRAMS } from './table.ts';

const known = new Map<ProgramName, boolean>();

/** Whether tests can run this program. If not, it says once how to get it, and with CI=true it throws. */
export function available(name: ProgramName): boolean {
  if (!known.has(name)) {
    const program = PROGRAMS.find((each) => each.name === name);
    const obstacle = program ? obstacleTo(program) : 'It is not in test/servers/table.ts.';
    if (obstacle && process.env.CI === 'true')
      throw new Error(`With CI=true the tests that need ${name} may not be skipped. ${obstacle}`);
    if (obstacle) console.warn(`The tests that need ${name} are skipped. ${obstacle}`);
    known.set(name, !obstacle);
  }
  return known.get(name) === true;
}

function obstacleTo({ packages, release, needsRoot }: Program): string | undefined {
  if (!areInstalled(packages))
    return `On Debian 12, run:\n  sudo apt-get install --no-install-recommends ${packages.join(' ')}`;
  if (release && !existsSync(modulesOf(release)))
    return `Run:\n  bash test/servers/unpack-newer.sh ${release}`;
  return needsRoot && process.getuid?.() !== 0 ? 'Only root can start it.' : undefined;
}

function areInstalled(packages: readonly string[]): boolean {
  const args = ['--show', '--showformat=${db:Status-Status} ', ...packages];
  const { status, stdout } = spawnSync('dpkg-query', args, { encoding: 'utf8' });
  return status === 0 && /^(installed )+$/.test(stdout);
}
