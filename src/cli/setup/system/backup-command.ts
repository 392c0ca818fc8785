// `export` reads variables, and setup puts those only into hosts' files. This line takes them to a terminal.
import type { Server } from '../hosts/configure.ts';
import { quote } from './script.ts';

const CONNECTION = [
  'CARDDAV_URL',
  'CARDDAV_USERNAME',
  'CARDDAV_PASSWORD_COMMAND',
  'CARDDAV_TOKEN_COMMAND',
  'CARDDAV_ALLOW_PLAINTEXT',
  'CARDDAV_INSECURE_TLS',
  'NODE_EXTRA_CA_CERTS',
];
const ARGUMENTS = 'export --output contacts.vcf';

/** For a POSIX shell, or on Windows for PowerShell. */
export function backupCommand({ node, main, variables }: Server): string {
  const set = CONNECTION.flatMap((name) => {
    const value = variables[name];
    return value === undefined ? [] : { name, value };
  });
  if (process.platform === 'win32') {
    const assignments = set.map(({ name, value }) => `$env:${name}=${quoteForPowerShell(value)};`);
    return [...assignments, '&', ...[node, main].map(quoteForPowerShell), ARGUMENTS].join(' ');
  }
  const assignments = set.map(({ name, value }) => `${name}=${quote(value)}`);
  return ['env', ...assignments, ...[node, main].map(quote), ARGUMENTS].join(' ');
}

/** PowerShell takes curly quotes for quotes too. */
function quoteForPowerShell(word: string): string {
  return `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}
