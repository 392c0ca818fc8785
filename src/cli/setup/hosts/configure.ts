// The change to one host's files.
import { readFile, realpath, stat } from 'node:fs/promises';
import { type Environment, VARIABLES } from '../../../config/variables.ts';
import { Failure } from '../../../messages/failure.ts';
import { say, trusted } from '../../../messages/message.ts';
import { writePrivateFile } from '../../../state/folder.ts';
import type { Step } from '../step.ts';
import {
  applySettings,
  defined,
  type Format,
  type Setting,
  type Table,
  tableOf,
  withSetting,
} from './format.ts';
import type { Host } from './hosts.ts';
import { JSON_FORMAT } from './json.ts';
import { TOML_FORMAT } from './toml.ts';

const BOM = '\ufeff';

export interface Server {
  node: string;
  main: string;
  /** One that is undefined is taken out of an earlier entry. One that is not named stays as it is there. */
  variables: Readonly<Record<string, string | undefined>>;
}

interface FileEdit {
  path: string;
  settings(old: Table): Setting[];
}

/** Throws if a file cannot be changed safely. */
export async function configureHost(host: Host, server: Server): Promise<Step> {
  requireLiteral(host, server);
  const { config } = await readConfig(host.file);
  const servers = tableOf(config[host.section]);
  const name = nameAmong(servers);
  const entry = (old: Table): Setting[] => [
    { path: [host.section, name], value: entryFor(host, server, tableOf(tableOf(old[host.section])[name])) },
  ];
  const { permissions } = host;
  // The rules come first, so that the server is never there without them.
  const edits: FileEdit[] = [
    ...(permissions
      ? [{ path: permissions.file, settings: (old: Table) => permissions.rules(name, old) }]
      : []),
    { path: host.file, settings: entry },
  ];

  const previews: string[] = [];
  for (const edit of edits) {
    const { before, after } = await edited(edit);
    // Made from an empty file, since the real one may hold secrets, an earlier entry's password among them.
    const shown = formatOf(edit.path).show(edit.settings({}).reduce(withSetting, {}));
    if (after !== before) previews.unshift(`${host.label}, in ${edit.path}:\n${shown}`);
  }
  const earlier = Object.keys(tableOf(tableOf(servers[name])[host.environmentKey]));
  const dropped = earlier.filter((key) => key in server.variables && server.variables[key] === undefined);
  const kept = earlier.filter(
    (key) => /^(?:CARDDAV_\w+|ELICITATION)$/.test(key) && !(key in server.variables),
  );
  if (dropped.length > 0) previews.push(`Removed from the earlier entry: ${dropped.join(', ')}`);
  if (kept.length > 0 && previews.length > 0)
    previews.push(`Kept from the earlier entry: ${kept.join(', ')}`);

  return {
    preview: previews.join('\n') || `${host.label}: ${host.file} needs no change.`,
    async run() {
      // Read again, because a running host may have written the file since the preview.
      for (const edit of edits) {
        const { before, after } = await edited(edit);
        if (after !== before) await writeConfig(edit.path, after);
      }
      return `${host.label} has the server "${name}". ${host.next}`;
    },
  };
}

/** The variables of the host's earlier entry. A file that cannot be read has none. */
export async function earlierVariables(host: Host): Promise<Environment> {
  const file = await readConfig(host.file).catch(() => undefined);
  const servers = tableOf(file?.config[host.section]);
  const env = tableOf(tableOf(servers[nameAmong(servers)])[host.environmentKey]);
  return Object.fromEntries(
    VARIABLES.flatMap((name) => {
      const value = env[name];
      return typeof value === 'string' ? [[name, host.unescape?.(value) ?? value]] : [];
    }),
  );
}

/** Another program's server keeps its name. */
function nameAmong(servers: Table): string {
  const isForeign = (name: string): boolean =>
    name in servers && !/CARDDAV_URL|carddav-(?:contacts-)?mcp/.test(JSON.stringify(servers[name]));
  return 'carddav-contacts' in servers || isForeign('contacts') ? 'carddav-contacts' : 'contacts';
}

function entryFor(host: Host, { node, main, variables }: Server, old: Table): Table {
  const escaped = Object.entries(variables).map(([key, value]) => [
    key,
    value && (host.escape?.(value) ?? value),
  ]);
  const env = defined({ ...tableOf(old[host.environmentKey]), ...Object.fromEntries(escaped) });
  return defined({ ...old, ...host.entry({ command: node, args: [main], env }, old) });
}

function requireLiteral(host: Host, { node, main, variables }: Server): void {
  const texts = Object.entries({ 'the path of Node': node, 'the path of this program': main, ...variables });
  const [name] = texts.find(([, text]) => text && host.expands?.(text)) ?? [];
  if (!name) return;
  throw new Failure(
    'unsupported',
    say`${trusted(host.label)} would take a part of ${trusted(name)} for a variable, and replace it. Use a value without $ and {.`,
  );
}

function formatOf(path: string): Format {
  return path.endsWith('.toml') ? TOML_FORMAT : JSON_FORMAT;
}

async function readConfig(path: string): Promise<{ bom: string; text: string; config: Table }> {
  try {
    const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' ? Buffer.alloc(0) : Promise.reject(error),
    );
    // Bytes that are not UTF-8 would not be written back as they were.
    const whole = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    const bom = whole.startsWith(BOM) ? BOM : '';
    const text = whole.slice(bom.length);
    return { bom, text, config: formatOf(path).parse(text) };
  } catch {
    throw new Failure(
      'unreadable',
      say`${trusted(path)} cannot be read as ${path.endsWith('.toml') ? 'TOML' : 'JSON'}, so it is left alone. Mend it, and run setup again.`,
    );
  }
}

async function edited(edit: FileEdit): Promise<{ before: string; after: string }> {
  const { bom, text, config } = await readConfig(edit.path);
  try {
    return {
      before: bom + text,
      after: bom + applySettings(formatOf(edit.path), text, edit.settings(config)),
    };
  } catch {
    throw new Failure(
      'unsupported',
      say`${trusted(edit.path)} has a repeated key, an inline table or a list where setup would write, so it is left alone. Give that part the usual form, and run setup again.`,
    );
  }
}

/** An existing file keeps its mode, and a link stays a link. */
async function writeConfig(path: string, text: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  await writePrivateFile(existing ? await realpath(path) : path, text, existing?.mode);
}
