// Where an export goes: standard output, or a file that is replaced only by a whole export.
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { badArgument, Failure } from '../../messages/failure.ts';
import { type Message, say, trusted } from '../../messages/message.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const CAUSES = new Map([
  ['ENOSPC', say`the disk is full`],
  ['EDQUOT', say`the disk quota is used up`],
  ['EPIPE', say`the program that read it has ended`],
  ['ENOENT', say`its folder does not exist`],
  ['ENOTDIR', say`its folder does not exist`],
  ['EISDIR', say`it is a folder, so give a file's name`],
  ['EACCES', say`permission is denied`],
  ['EPERM', say`permission is denied, or another program has it open`],
  ['EROFS', say`the disk is read-only`],
]);

/** `partial` ran to its end but lacks cards, and `stopped` broke off. */
export type Ending = 'whole' | 'partial' | 'stopped';

export interface Output {
  write(chunk: Buffer | string): Promise<void>;
  /** Says what became of a file that did not get a whole export. */
  close(ending: Ending): Promise<Message | undefined>;
}

export async function openOutput(path: string | undefined): Promise<Output> {
  if (path === undefined || path === '-') return standardOutput();
  if (path.trim() === '') throw badArgument(say`--output needs a file's name.`);
  // A link stays a link, and a device or a pipe is written to and never replaced.
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) return device(path).catch(failToWriteFile);
  return replacement(existing ? await realpath(path) : path).catch(failToWriteFile);
}

function standardOutput(): Output {
  // The write's own callback gets the error too.
  process.stdout.on('error', () => {});
  return {
    write: (chunk) =>
      new Promise((resolve, reject) => {
        process.stdout.write(chunk, (error) =>
          error ? reject(writeFailure(say`Standard output`, error)) : resolve(),
        );
      }),
    close: async () => undefined,
  };
}

async function device(path: string): Promise<Output> {
  const file = await open(path, 'w');
  return {
    write: (chunk) => file.writeFile(chunk).catch(failToWriteFile),
    close: () => file.close().then(() => undefined, failToWriteFile),
  };
}

async function replacement(path: string): Promise<Output> {
  const draft = `${path}.${randomBytes(4).toString('hex')}.tmp`;
  const file = await open(draft, 'wx', 0o600);
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, abandon);

  async function close(ending: Ending): Promise<Message | undefined> {
    try {
      if (ending === 'stopped') return say`The --output file was left as it was.`;
      await file.sync();
      await file.close();
      await rename(draft, ending === 'whole' ? path : `${path}.incomplete`);
      if (ending === 'whole') return undefined;
      return say`The --output file was left as it was. These cards are beside it, in a file that ends in .incomplete.`;
    } finally {
      await file.close();
      await rm(draft, { force: true });
      for (const signal of STOP_SIGNALS) process.off(signal, abandon);
    }
  }
  return {
    write: (chunk) => file.writeFile(chunk).catch(failToWriteFile),
    close: (ending) => close(ending).catch(failToWriteFile),
  };
}

function failToWriteFile(error: unknown): never {
  throw writeFailure(say`The --output file`, error);
}

/** Any error but the system's stays what it is. */
function writeFailure(what: Message, error: unknown): unknown {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  if (!/^E[A-Z]+$/.test(code)) return error;
  return new Failure('refused', say`${what} cannot be written: ${CAUSES.get(code) ?? trusted(code)}.`);
}
