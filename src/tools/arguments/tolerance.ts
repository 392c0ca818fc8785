// Arguments as hosts and models send them, put into the form that the schema declares. Validation comes after.
import type { JsonSchema, ObjectSchema, ToolDefinition } from '../../manifest/definition.ts';
import { badArgument } from '../../messages/failure.ts';
import { join, type Message, say, trusted } from '../../messages/message.ts';
import { isRecord } from '../../untrusted/clean-output.ts';
import { unknownArguments } from './unknown-arguments.ts';

type Args = Record<string, unknown>;

/** Gemini CLI adds this to every tool. */
const ADDED_BY_HOSTS = 'wait_for_previous';
/** Numbers that cannot be 0, so a model that has to fill them in means nothing by it. */
const NEVER_ZERO = new Set(['year', 'month', 'day', 'limit']);
/** A read tool's arguments that do not narrow its answer, or without which it is refused. */
const NOT_FILTERS = new Set(['limit', 'cursor', 'show', 'omit', 'count_by', 'occasion', 'query', 'queries']);
/** The arguments of a guarded tool that ask for no change. */
const NOT_CHANGES = new Set(['id', 'expected_name', 'queue', 'confirm_token']);
/** Lists whose results name an item by its index, so a placeholder keeps its place, as an empty string. */
const INDEXED_LISTS = new Set(['queries']);

/** Where a value stands in a call. */
interface Place {
  root: ObjectSchema;
  /** Such as `add.phones[0]`. */
  path: string;
  name: string;
  /** Whether the tool writes. */
  writes: boolean;
}

/** The arguments without nulls and placeholders, and notes on the placeholders that the caller may have meant. */
export function tolerateArguments(tool: ToolDefinition, given: Args): { args: Args; notes: Message[] } {
  const root = tool.inputSchema;
  if (Object.keys(root.properties).length === 0) return { args: {}, notes: [] };
  const { [ADDED_BY_HOSTS]: _ignored, ...sent } = given;
  const args = readProperties(sent, root, { root, path: '', name: '', writes: tool.writes });
  const empty = Object.keys(root.properties).filter((name) => isSent(sent[name]) && !(name in args));
  if (!tool.writes) return { args, notes: checkEmptyFilters(tool, args, empty) };
  if (emptiesGroup(sent, args)) return { args: { ...args, set_members: [] }, notes: [] };

  const notes: Message[] = [];
  if (empty.includes('set_members')) {
    const note = say`An empty set_members removed nothing. To remove all members, send it as the only change, without other empty arguments.`;
    if (!asksForChange(Object.keys(args), args)) throw badArgument(say`Nothing to change. ${note}`);
    notes.push(note);
  }
  const fields = clearableFields(root).filter((name) => empty.includes(name));
  if (fields.length > 0)
    notes.push(
      say`An empty field removed nothing: ${join(fields.map(trusted))}. To remove a field, name it in clear.`,
    );
  return { args, notes };
}

function isSent(value: unknown): boolean {
  return (parsed(value) ?? null) !== null;
}

/** An empty filter selects everything. A listing says so, but an export would hand over a whole book. */
function checkEmptyFilters(tool: ToolDefinition, args: Args, empty: readonly string[]): Message[] {
  const filters = empty.filter(
    (name) => !NOT_FILTERS.has(name) && tool.inputSchema.properties[name]?.type !== 'boolean',
  );
  if (filters.length === 0) return [];
  const names = join(filters.map(trusted));
  if (tool.name === 'export_contacts' && !args.ids && !args.address_book) {
    throw badArgument(
      say`Nothing is selected (empty: ${names}). Give at least one id in ids, or name an address_book to export all of it.`,
    );
  }
  return [say`An empty filter was ignored: ${names}.`];
}

/** A model that must fill in every argument sends `set_members: []` with a rename too, and means nothing by it. */
function emptiesGroup(sent: Args, args: Args): boolean {
  const members = parsed(sent.set_members);
  if (!Array.isArray(members) || members.length > 0) return false;
  const others = Object.keys(sent).filter((name) => name !== 'set_members' && isSent(sent[name]));
  return !asksForChange(others, args);
}

function asksForChange(names: readonly string[], args: Args): boolean {
  return names.some((name) => !NOT_CHANGES.has(name) && args[name] !== false);
}

function clearableFields({ properties: { clear } }: ObjectSchema): string[] {
  return (clear?.type === 'array' && clear.items.type === 'string' && clear.items.enum) || [];
}

/** Undefined for a placeholder. What cannot be made to fit is left for validation to refuse. */
function read(value: unknown, schema: JsonSchema, place: Place): unknown {
  // Only spaces and commas are an empty filter. In a write, the editor judges them.
  if (!place.writes && typeof value === 'string' && /^[\s,]*$/.test(value)) return undefined;
  if (schema.type === 'string') return readText(value, schema.enum);
  const data = parsed(value);
  if (isBlank(data)) return undefined;
  switch (schema.type) {
    case 'boolean':
      return typeof data === 'string' && /^(?:true|false)$/i.test(data.trim()) ? /t/i.test(data) : data;
    case 'integer':
      return readInteger(data, schema.maximum, place.name);
    case 'array':
      return readList(Array.isArray(data) ? data : [value], schema.items, place);
    case 'object':
      return readObject(data, schema, place);
  }
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === '';
}

/** The list, object or null that a string spells in JSON, or else the value itself. */
function parsed(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*(?:[[{]|null$)/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function readText(value: unknown, choices: readonly string[] | undefined): unknown {
  if (isBlank(value)) return undefined;
  // A longer number has lost digits on its way here.
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? String(value) : value;
  if (typeof value !== 'string') return value;
  return choices?.find((choice) => choice === value.trim().toLowerCase()) ?? value;
}

function readInteger(value: unknown, maximum: number | undefined, name: string): unknown {
  const number = typeof value === 'string' && /^\s*-?\d+(?:\.0+)?\s*$/.test(value) ? Number(value) : value;
  if (number === 0 && NEVER_ZERO.has(name)) return undefined;
  return name === 'limit' && typeof number === 'number' ? Math.min(number, maximum ?? number) : number;
}

function readList(items: readonly unknown[], schema: JsonSchema, place: Place): unknown[] | undefined {
  const list = items.map((item, index) => read(item, schema, { ...place, path: `${place.path}[${index}]` }));
  const filled = list.filter((item) => item !== undefined);
  if (filled.length === 0) return undefined;
  return INDEXED_LISTS.has(place.name) ? list.map((item) => item ?? '') : filled;
}

function readObject(value: unknown, schema: ObjectSchema, place: Place): unknown {
  if (Array.isArray(value) && value.length === 0) return undefined;
  const isEntry = 'value' in schema.properties && (typeof value === 'string' || typeof value === 'number');
  const object = isEntry ? { value } : value;
  if (!isRecord(object)) return object;
  const properties = readProperties(object, schema, place);
  return Object.values(properties).some((inner) => inner !== false) ? properties : undefined;
}

function readProperties(object: Args, schema: ObjectSchema, place: Place): Args {
  const unknown = Object.keys(object).filter(
    (name) => !Object.hasOwn(schema.properties, name) && !isBlank(object[name]),
  );
  if (unknown.length > 0) throw badArgument(unknownArguments(unknown, schema, place));
  const entries = Object.entries(schema.properties).map(([name, inner]) => {
    const path = place.path ? `${place.path}.${name}` : name;
    return [name, read(object[name], inner, { ...place, path, name })] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
