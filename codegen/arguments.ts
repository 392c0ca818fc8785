import { z } from 'zod/v3';
import { zodToJsonSchema } from 'zod-to-json-schema';
import { dateArgument } from '../src/manifest/arguments.ts';
import { type Input, type Manifest, ManifestError, parseType } from './manifest.ts';

/** A zod schema as source text for generated/, and as an object for the JSON Schema converter. */
export interface ArgumentSchema {
  source: string;
  schema: z.ZodTypeAny;
}

type Inputs = Manifest['inputs'];

export function objectSchema(fields: Record<string, Input>, inputs: Inputs, path: string): ArgumentSchema {
  const entries = Object.entries(fields).map(([name, field]) => ({
    name,
    ...fieldSchema(field, inputs, `${path}.${name}`),
  }));
  return {
    source: `z.strictObject({\n${entries.map(({ name, source }) => `  ${name}: ${source},\n`).join('')}})`,
    schema: z.strictObject(Object.fromEntries(entries.map(({ name, schema }) => [name, schema]))),
  };
}

export function namedSchema(name: string, inputs: Inputs): ArgumentSchema {
  const { fields, type, ...bounds } = inputs[name] ?? {};
  if (fields && (type || Object.keys(bounds).length > 0))
    throw new ManifestError(`inputs.${name}`, 'a type with fields takes nothing else');
  if (fields) return objectSchema(fields, inputs, `inputs.${name}.fields`);
  if (type) return fieldSchema({ type, ...bounds }, inputs, `inputs.${name}`);
  throw new ManifestError(`inputs.${name}`, 'needs a type or fields');
}

function fieldSchema(field: Input, inputs: Inputs, path: string): ArgumentSchema {
  const { list, optional } = parseType(field.type);
  let { source, schema } = baseSchema(field, inputs, path);
  checkBounds(field, path);
  if (list) {
    if (field.max_items === undefined) throw new ManifestError(path, 'an input list needs max_items');
    source = `z.array(${source}).max(${field.max_items})`;
    schema = z.array(schema).max(field.max_items);
  }
  if (field.about) schema = schema.describe(field.about);
  return optional ? { source: `${source}.optional()`, schema: schema.optional() } : { source, schema };
}

/** Refuses a bound that does not apply to the type: the reference would list it, and nothing would enforce it. */
function checkBounds(field: Input, path: string): void {
  const { base, list } = parseType(field.type);
  const applies = {
    min: base === 'integer',
    max: base === 'integer' || (base === 'string' && !field.values),
    values: base === 'string',
    max_items: list,
  };
  for (const [key, holds] of Object.entries(applies)) {
    if (key in field && !holds) throw new ManifestError(`${path}.${key}`, `does not apply to ${field.type}`);
  }
}

function baseSchema({ type, min, max, values }: Input, inputs: Inputs, path: string): ArgumentSchema {
  const { base } = parseType(type);
  if (base === 'boolean') return { source: 'z.boolean()', schema: z.boolean() };
  if (base === 'date') return { source: 'dateArgument', schema: dateArgument };
  if (base === 'integer') {
    if (min === undefined || max === undefined) throw new ManifestError(path, 'an integer needs min and max');
    return { source: `z.number().int().min(${min}).max(${max})`, schema: z.number().int().min(min).max(max) };
  }
  if (base === 'string') {
    if (values) return { source: `z.enum(${JSON.stringify(values)})`, schema: z.enum(values) };
    if (max === undefined) throw new ManifestError(path, 'an input string needs a max');
    return { source: `z.string().max(${max})`, schema: z.string().max(max) };
  }
  if (!Object.hasOwn(inputs, base)) throw new ManifestError(`${path}.type`, `unknown type ${base}`);
  if (path.startsWith('inputs.') && !declaredBefore(base, path.split('.')[1] ?? '', inputs)) {
    throw new ManifestError(`${path}.type`, `${base} must be declared above its use`);
  }
  return { source: base, schema: namedSchema(base, inputs).schema };
}

function declaredBefore(first: string, second: string, inputs: Inputs): boolean {
  const names = Object.keys(inputs);
  return names.indexOf(first) < names.indexOf(second);
}

/**
 * The schema for tools/list. Hosts break on `$ref` and `$schema`. Length limits are enforced by zod and
 * listed in the reference; repeating them here would cost the model a fifth more tokens in every chat.
 */
export function jsonSchemaOf(schema: z.ZodTypeAny, path: string): object {
  const converted = zodToJsonSchema(schema, { $refStrategy: 'none' });
  if (!('properties' in converted)) throw new ManifestError(path, 'the converter gave an empty schema');
  const unsent = new Set(['$schema', 'maxLength', 'maxItems']);
  return JSON.parse(
    JSON.stringify(converted, (key, value: unknown) => (unsent.has(key) ? undefined : value)),
  );
}
