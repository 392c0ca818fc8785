import { parseArgs } from 'node:util';
import { Failure } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import type { ExportOptions } from './export/export.ts';

export type Command =
  | { name: 'help' | 'version' }
  | { name: 'serve' | 'doctor'; demo: boolean }
  | { name: 'export'; demo: boolean; options: ExportOptions }
  | { name: 'setup'; options: { hosts: string[]; yes: boolean } };

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  demo: { type: 'boolean' },
  output: { type: 'string', short: 'o' },
  group: { type: 'string' },
  format: { type: 'string' },
  host: { type: 'string', multiple: true },
  yes: { type: 'boolean', short: 'y' },
} as const;

/** No message repeats an argument, because it might be a password. */
export function readCommand(args: string[]): Command {
  const lenient = parseArgs({ args, options: OPTIONS, strict: false }).values;
  if (lenient.help || lenient.version) return { name: lenient.help ? 'help' : 'version' };

  const { values, positionals } = parseStrictly(args);
  const [name, book] = positionals;
  const { demo = false, output, group, format, host = [], yes = false } = values;
  const takes = (operands: number, ...options: string[]): boolean =>
    positionals.length <= operands + 1 && Object.keys(values).every((option) => options.includes(option));

  if ((name === undefined || name === 'doctor') && takes(0, 'demo')) return { name: name ?? 'serve', demo };
  if (name === 'export' && takes(1, 'demo', 'output', 'group', 'format'))
    return { name, demo, options: { book, output, group, format: readFormat(format, output) } };
  if (name === 'setup' && takes(0, 'host', 'yes'))
    return { name, options: { hosts: host.flatMap((names) => names.split(',')), yes } };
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
  throw new Failure('bad_argument', say`--format must be vcf or csv.`);
}

function unknownCommand(): Failure {
  return new Failure('bad_argument', say`Unknown command or option. See carddav-mcp --help.`);
}
