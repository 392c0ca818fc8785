import { parseArgs } from 'node:util';
import { ACCOUNT_NAME } from '../config/settings.ts';
import { badArgument, type Failure } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import type { ExportOptions } from './export/export.ts';

export type Command =
  | { name: 'help' | 'version' }
  | { name: 'serve'; demo: boolean }
  | { name: 'doctor' | 'history'; demo: boolean; choice: AccountChoice }
  | { name: 'export'; demo: boolean; choice: AccountChoice; options: ExportOptions }
  | { name: 'setup'; options: SetupOptions };

export interface SetupOptions {
  account: string | undefined;
  hosts: string[];
  yes: boolean;
  noHistory: boolean;
}

/** Which of the accounts that setup has saved a command is to use. */
export interface AccountChoice {
  account: string | undefined;
  hosts: string[];
  /** The command line without `--name` and `--host`. */
  otherArgs: string[];
}

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  demo: { type: 'boolean' },
  output: { type: 'string', short: 'o' },
  group: { type: 'string' },
  format: { type: 'string' },
  host: { type: 'string', multiple: true },
  name: { type: 'string' },
  yes: { type: 'boolean', short: 'y' },
  'no-history': { type: 'boolean' },
} as const;

/** No message repeats an argument, because it might be a password. */
export function readCommand(args: string[]): Command {
  const lenient = parseArgs({ args, options: OPTIONS, strict: false }).values;
  if (lenient.help || lenient.version) return { name: lenient.help ? 'help' : 'version' };

  const { values, positionals } = parseStrictly(args);
  const [name, book] = positionals;
  const { name: account, host = [], ...others } = values;
  const { demo = false, output, group, format, yes = false } = others;
  const hosts = host.flatMap((names) => names.split(','));
  const takes = (operands: number, ...options: string[]): boolean =>
    positionals.length <= operands + 1 && Object.keys(values).every((option) => options.includes(option));

  if (name === undefined && takes(0, 'demo')) return { name: 'serve', demo };
  if (name === 'setup' && takes(0, 'name', 'host', 'yes', 'no-history')) {
    if (account !== undefined && !ACCOUNT_NAME.test(account))
      throw badArgument(say`--name must be one word of at most 20 letters, digits or hyphens.`);
    return { name, options: { account, hosts, yes, noHistory: others['no-history'] ?? false } };
  }

  const otherOptions = Object.entries(others).map(([option, value]) => `--${option}=${value}`);
  const choice = { account, hosts, otherArgs: [...otherOptions, '--', ...positionals] };
  const source = demo ? ['demo'] : ['name', 'host'];
  if (name === 'doctor' && takes(0, ...source)) return { name, demo, choice };
  if (name === 'history' && takes(0, 'name', 'host')) return { name, demo, choice };
  if (name === 'export' && takes(1, ...source, 'output', 'group', 'format'))
    return { name, demo, choice, options: { book, output, group, format: readFormat(format, output) } };
  throw unknownCommand();
}

type Parsed = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>;

function parseStrictly(args: string[]): Parsed {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch {
    throw unknownCommand();
  }
}

function readFormat(given: string | undefined, output = ''): 'vcf' | 'csv' {
  const format = given?.toLowerCase() ?? (/\.csv$/i.test(output) ? 'csv' : 'vcf');
  if (format === 'csv') return format;
  if (format === 'vcf' || format === 'vcard') return 'vcf';
  throw badArgument(say`--format must be vcf or csv.`);
}

function unknownCommand(): Failure {
  return badArgument(say`Unknown command or option. See carddav-mcp --help.`);
}
