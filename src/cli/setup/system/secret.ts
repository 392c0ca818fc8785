// Keeps the password or token where no host's configuration shows it.
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Connection } from '../../../config/connection.ts';
import { runSecretCommand } from '../../../config/secret-command.ts';
import { badSetting } from '../../../config/variables.ts';
import { say } from '../../../messages/message.ts';
import { accountKey, writePrivateFile } from '../../../state/folder.ts';
import { withAccount } from '../hosts/entries.ts';
import { ownFolder } from './folders.ts';
import { findKeychain } from './keychain.ts';
import { quote, Script } from './script.ts';
import type { Step } from './step.ts';

interface SavedSecret extends Step {
  variable: 'CARDDAV_PASSWORD_COMMAND' | 'CARDDAV_TOKEN_COMMAND';
  command: string;
}

/** All hosts run the same script to get an account's password, so a later setup changes it for all of them. */
export function saveSecret(connection: Connection, account: string): SavedSecret | undefined {
  const { credentials } = connection;
  if (credentials.kind === 'none') return undefined;
  const { kind, secret } = credentials;
  if (typeof secret === 'string' && /[\r\n]/.test(secret))
    throw badSetting(say`CARDDAV_PASSWORD holds a line break. Give the password alone.`);
  const variable = kind === 'password' ? 'CARDDAV_PASSWORD_COMMAND' : 'CARDDAV_TOKEN_COMMAND';
  const key = withAccount(accountKey(connection), account);
  const script = new Script(`print-${kind}-${key}`);
  const { command } = script;
  const file = join(ownFolder('config'), `${kind}-${key}`);
  const keychain = findKeychain(key);
  const inFile = `${file}, which only you can read`;

  async function run(): Promise<string> {
    if (typeof secret !== 'string') {
      // Copied from a host's entry. Saving it would replace the script with a call to itself.
      if (secret.command.includes(basename(script.path))) return `The ${kind} stays where it is.`;
      await script.write(secret.command);
      // The command may read the very file that an earlier setup wrote.
      if (!secret.command.includes(basename(file))) await rm(file, { force: true });
      return `Saved your ${kind} command as ${script.path}.`;
    }
    if (keychain?.store(secret)) {
      // Some keychains report success and keep nothing, or give other letters back.
      const kept = await runSecretCommand({ command: keychain.lookup, variable }).catch(() => undefined);
      if (kept === secret) {
        await script.write(keychain.lookup);
        await rm(file, { force: true });
        return `The ${kind} is in the system's keychain.`;
      }
    }
    await writePrivateFile(file, `${secret}\n`);
    await script.write(printFile(file));
    return `No keychain took the ${kind}, so it is in ${inFile}.`;
  }

  const preview =
    typeof secret === 'string'
      ? `The ${kind} goes to ${keychain ? "the system's keychain, or else to " : ''}${inFile}.`
      : `Your ${kind} command is saved as ${script.path}.`;
  const waitsFor =
    keychain && typeof secret === 'string'
      ? "the system's keychain, which may ask to be unlocked"
      : undefined;
  return { variable, command, preview, waitsFor, run };
}

function printFile(path: string): string {
  // cmd.exe reads a script in the console's code page, which may lack the letters of the folder's name.
  return process.platform === 'win32' ? `type "%~dp0${basename(path)}"` : `cat ${quote(path)}`;
}
