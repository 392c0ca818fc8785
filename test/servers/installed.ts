import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { modulesOf, packagesOf, type Program, type ProgramName, PROGRAMS } from './table.ts';

export function available(name: ProgramName): boolean {
  return PROGRAMS.some(
    (program) => program.name === name && isInstalled(program) && isUnpacked(program) && !lacksRoot(program),
  );
}

/** Vitest's global set-up. */
export default function reportMissingPrograms(): void {
  const absent = PROGRAMS.filter((program) => !isInstalled(program));
  const rootOnly = PROGRAMS.filter(lacksRoot);
  const reasons = [];
  if (absent.length > 0) {
    const command = `sudo apt-get install --no-install-recommends ${packagesOf(absent).join(' ')}`;
    reasons.push(`Not installed: ${namesOf(absent)}. On Debian 12, run:\n  ${command}`);
  }
  for (const { name, release } of PROGRAMS.filter((program) => !isUnpacked(program)))
    reasons.push(`Not unpacked: ${name}. Run:\n  bash test/servers/unpack-newer.sh ${release}`);
  if (rootOnly.length > 0) reasons.push(`Only root can start: ${namesOf(rootOnly)}.`);
  if (reasons.length === 0) return;

  if (process.env.CI === 'true')
    throw new Error(['With CI=true no test may be skipped.', ...reasons].join('\n'));
  console.warn(['The tests that need these programs are skipped.', ...reasons].join('\n'));
}

function isInstalled({ packages }: Program): boolean {
  const query = spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status}\n', ...packages], {
    encoding: 'utf8',
  });
  return (
    query.status === 0 &&
    query.stdout
      .trim()
      .split('\n')
      .every((status) => status === 'installed')
  );
}

function isUnpacked({ release }: Program): boolean {
  return !release || existsSync(modulesOf(release));
}

function lacksRoot({ needsRoot }: Program): boolean {
  return needsRoot && process.getuid?.() !== 0;
}

function namesOf(programs: readonly Program[]): string {
  return programs.map(({ name }) => name).join(', ');
}
