// The system's keychain, through its own command. The secret goes in on standard input, never as an argument.
import { spawnSync } from 'node:child_process';
import { findExecutable } from './program.ts';
import { quote } from './script.ts';

const SERVICE = 'carddav-mcp';
/** Time for the person to unlock the keychain. */
const STORE_MS = 60_000;
const VAULT =
  '[void][Windows.Security.Credentials.PasswordVault,Windows.Security.Credentials,ContentType=WindowsRuntime]; ' +
  '(New-Object Windows.Security.Credentials.PasswordVault)';

interface Keychain {
  /** Whether the keychain took it. */
  store(secret: string): boolean;
  /** A command that prints it. */
  lookup: string;
}

/** `account` holds only letters, digits and hyphens, so it needs no quoting. */
export function findKeychain(account: string): Keychain | undefined {
  if (process.platform === 'darwin') {
    const item = `-s ${SERVICE} -a ${account}`;
    const add = (secret: string): string =>
      `add-generic-password -U ${item} -X ${Buffer.from(secret).toString('hex')}\n`;
    return {
      store: (secret) => succeeds('/usr/bin/security', ['-i'], add(secret)),
      lookup: `/usr/bin/security find-generic-password ${item} -w`,
    };
  }
  if (process.platform === 'win32') {
    const item = `'${SERVICE}','${account}'`;
    const add = `${VAULT}.Add((New-Object Windows.Security.Credentials.PasswordCredential(${item},[Console]::In.ReadLine())))`;
    return {
      store: (secret) => succeeds('powershell.exe', ['-NoProfile', '-Command', add], `${secret}\n`),
      lookup: `powershell.exe -NoProfile -Command "${VAULT}.Retrieve(${item}).Password"`,
    };
  }
  const tool = findExecutable('secret-tool');
  if (!tool) return undefined;
  const item = ['service', SERVICE, 'account', account];
  return {
    store: (secret) => succeeds(tool, ['store', `--label=${SERVICE}`, ...item], secret),
    lookup: [tool, 'lookup', ...item].map(quote).join(' '),
  };
}

function succeeds(program: string, args: readonly string[], input: string): boolean {
  return (
    spawnSync(program, args, { input, stdio: ['pipe', 'ignore', 'ignore'], timeout: STORE_MS }).status === 0
  );
}
