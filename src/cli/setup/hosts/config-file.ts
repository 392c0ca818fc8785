// Reading and changing a host's configuration file, in JSON or TOML.
import { readFile, realpath, stat } from 'node:fs/promises';
import { Failure } from '../../../messages/failure.ts';
import { say, trusted } from '../../../messages/message.ts';
import { unlessMissing, writePrivateFile } from '../../../state/folder.ts';
import { applySettings, type Format, type Setting, type Table, withSetting } from './format.ts';
import { JSON_FORMAT } from './json.ts';
import { TOML_FORMAT } from './toml.ts';

const BOM = '\ufeff';

export interface FileEdit {
  path: string;
  settings(config: Table): Setting[];
}

/** A missing file reads as empty. */
export async function readConfig(path: string): Promise<{ bom: string; text: string; config: Table }> {
  try {
    const bytes = (await unlessMissing(readFile(path))) ?? Buffer.alloc(0);
    // Bytes that are not UTF-8 would not be written back as they were.
    const whole = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    const bom = whole.startsWith(BOM) ? BOM : '';
    const text = whole.slice(bom.length);
    return { bom, text, config: formatOf(path).parse(text) };
  } catch {
    throw new Failure(
      'unreadable',
      say`${trusted(path)} cannot be read as ${path.endsWith('.toml') ? 'TOML' : 'JSON'}, so it is left alone. Fix it, and run setup again.`,
    );
  }
}

/**
 * What the edit writes, or undefined if the file has it already. It is shown as made on an empty file, because the real
 * one may hold secrets. Throws if the file cannot be changed safely.
 */
export async function previewEdit(edit: FileEdit): Promise<string | undefined> {
  if ((await editedText(edit)) === undefined) return undefined;
  return formatOf(edit.path).show(edit.settings({}).reduce(withSetting, {}));
}

/** Reads the file again, as a running host may have written it. The file keeps its mode, and a link stays a link. */
export async function applyEdit(edit: FileEdit): Promise<void> {
  const text = await editedText(edit);
  if (text === undefined) return;
  const existing = await stat(edit.path).catch(() => undefined);
  await writePrivateFile(existing ? await realpath(edit.path) : edit.path, text, existing?.mode);
}

/** Undefined if nothing changes. */
async function editedText(edit: FileEdit): Promise<string | undefined> {
  const { bom, text, config } = await readConfig(edit.path);
  try {
    const edited = applySettings(formatOf(edit.path), text, edit.settings(config));
    return edited === text ? undefined : bom + edited;
  } catch {
    throw new Failure(
      'unsupported',
      say`${trusted(edit.path)} has a repeated key, an inline table or a list where setup would write, so it is left alone. Give that part the usual form, and run setup again.`,
    );
  }
}

function formatOf(path: string): Format {
  return path.endsWith('.toml') ? TOML_FORMAT : JSON_FORMAT;
}
