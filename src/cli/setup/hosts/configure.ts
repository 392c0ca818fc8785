// Adds an account's entry to one host, or updates it.
import { Failure } from '../../../messages/failure.ts';
import { say, trusted } from '../../../messages/message.ts';
import type { Step } from '../system/step.ts';
import { applyEdit, type FileEdit, previewEdit, readConfig } from './config-file.ts';
import { entriesIn, type Entry, entryKeys, isSameSignIn } from './entries.ts';
import { type Table, tableOf, valueAt, withoutUndefined } from './format.ts';
import { BROWSER_VARIABLES, type Host } from './host.ts';

export interface Server {
  account: string;
  command: string;
  args: string[];
  /** An undefined variable is removed from an earlier entry. One that is not listed keeps its earlier value. */
  variables: Entry['variables'];
}

/** Throws if a file cannot be changed safely. */
export async function configureHost(host: Host, server: Server): Promise<Step> {
  refuseExpandedText(host, server);
  const { config } = await readConfig(host.file);
  const earlier = entriesIn(host, host.file, config).filter(({ account }) => account === server.account);
  const key = earlier[0]?.key ?? freeKey(host, config, server.account);
  const places = earlier.length > 0 ? earlier : [{ section: host.sections(config)[0] ?? [], key }];

  const edits: FileEdit[] = [
    {
      path: host.file,
      settings: (current) =>
        places.map((place) => {
          const path = [...place.section, place.key];
          return { path, value: entryFor(host, server, tableOf(valueAt(current, path)), place.section) };
        }),
    },
  ];
  if (host.policy) edits.push(host.policy(key, { ...earlier[0]?.variables, ...server.variables }));

  const lines: string[] = [];
  for (const edit of edits) {
    const shown = await previewEdit(edit);
    if (shown) lines.push(`${host.label}, in ${edit.path}:\n${shown}`);
  }
  if (lines.length === 0) lines.push(`${host.label}: ${host.file} needs no change.`);
  else if (earlier[0]) lines.push(...compareWithEarlier(earlier[0], server));

  return {
    preview: lines.join('\n'),
    async run() {
      for (const edit of edits) await applyEdit(edit);
      return `${host.label} has the server "${key}". ${host.next}`;
    },
  };
}

function freeKey(host: Host, config: Table, account: string): string {
  const isFree = (key: string): boolean =>
    host.sections(config).every((section) => valueAt(config, [...section, key]) === undefined);
  const key = entryKeys(account).find(isFree);
  if (key) return key;
  throw new Failure(
    'unsupported',
    say`${trusted(host.label)} has other servers named ${trusted(entryKeys(account).join(' and '))}. Run setup with another --name.`,
  );
}

function entryFor(host: Host, { command, args, variables }: Server, old: Table, section: string[]): Table {
  const escaped = Object.entries(variables).map(([name, value]) => [name, escape(host, name, value)]);
  const forBrowser = BROWSER_VARIABLES.flatMap((name) => {
    const value = process.env[name] && host.passOn?.(name, process.env[name]);
    return value ? [[name, value]] : [];
  });
  const env = withoutUndefined({
    ...tableOf(old[host.environmentKey]),
    ...Object.fromEntries([...escaped, ...forBrowser]),
  });
  return withoutUndefined({ ...old, ...host.entry({ command, args, env }, old, section) });
}

function escape(host: Host, name: string, value: string | undefined): string | undefined {
  return value && (host.escape?.(name, value) ?? value);
}

function refuseExpandedText(host: Host, { command, args, variables }: Server): void {
  const texts = Object.entries({
    'the path of Node': command,
    'the path of this program': args.join(' '),
    ...variables,
  });
  const [name] = texts.find(([each, text]) => text && host.expands?.(escape(host, each, text) ?? text)) ?? [];
  if (!name) return;
  throw new Failure(
    'unsupported',
    say`${trusted(host.label)} would take a part of ${trusted(name)} for a variable, and replace it. Use a value without $, % and {.`,
  );
}

/** Names only: a value may be a password. */
function compareWithEarlier({ variables: old }: Entry, { variables }: Server): string[] {
  const names = Object.keys(old);
  const removed = names.filter((name) => name in variables && variables[name] === undefined);
  const kept = names.filter((name) => /^(?:CARDDAV_|ELICITATION$)/.test(name) && !(name in variables));
  return [
    !isSameSignIn(old, variables) &&
      'This replaces the account in the earlier entry. To have both, run setup with --name, such as --name work.',
    removed.length > 0 && `Removed from the earlier entry: ${removed.join(', ')}`,
    kept.length > 0 && `Kept from the earlier entry: ${kept.join(', ')}`,
    kept.includes('CARDDAV_CONFIRM_COMMAND') &&
      'To approve changes on the review page instead, delete CARDDAV_CONFIRM_COMMAND from the entry.',
  ].filter((line) => line !== false);
}
