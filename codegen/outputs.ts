import type { OutputShape } from '../src/manifest/definition.ts';
import { type Manifest, ManifestError, type Output, parseType } from './manifest.ts';

/** One output field, as each consumer needs it. */
export interface ResolvedOutput {
  name: string;
  shape: OutputShape;
  /** What the handler returns for it. */
  typescript: string;
  optional: boolean;
  /** False where the pipeline leaves the field out when it is empty or too large. */
  always: boolean;
  jsonSchema: object;
}

type Types = Manifest['types'];
type Resolved = Pick<ResolvedOutput, 'shape' | 'typescript' | 'jsonSchema'>;

const BUILT_IN = new Map<string, Resolved>([
  ['boolean', { shape: 'own', typescript: 'boolean', jsonSchema: { type: 'boolean' } }],
  ['integer', { shape: 'own', typescript: 'number', jsonSchema: { type: 'integer' } }],
  ['image', { shape: 'image', typescript: 'Image', jsonSchema: {} }],
  [
    'signals',
    { shape: 'signals', typescript: 'Evidence', jsonSchema: { type: 'array', items: { type: 'string' } } },
  ],
]);

export function resolveOutputs(
  fields: Record<string, Output>,
  types: Types,
  path: string,
  ancestors: readonly string[] = [],
): ResolvedOutput[] {
  return Object.entries(fields).map(([name, field]) => {
    const { list, optional } = parseType(field.type);
    const item = resolveItem(field, types, `${path}.${name}`, ancestors);
    const paged = field.page === 'counted' || field.page === 'trailing';
    if (paged && !list) throw new ManifestError(`${path}.${name}.page`, 'only a list can be paged');
    const listType = paged ? `Rows<${item.typescript}>` : `readonly ${item.typescript}[]`;
    return {
      name,
      shape: item.shape,
      typescript: list ? listType : item.typescript,
      optional,
      always: !optional && !list && item.shape === 'own' && field.page === undefined,
      jsonSchema: list ? { type: 'array', items: item.jsonSchema } : item.jsonSchema,
    };
  });
}

function resolveItem(
  { type, frame }: Output,
  types: Types,
  path: string,
  ancestors: readonly string[],
): Resolved {
  const { base } = parseType(type);
  if (base === 'string') {
    if (!frame) throw new ManifestError(path, 'an output string needs a frame: line, text, exact or own');
    return { shape: frame, typescript: 'string', jsonSchema: { type: 'string' } };
  }
  if (frame) throw new ManifestError(`${path}.frame`, 'only a string takes a frame');
  const builtIn = BUILT_IN.get(base);
  if (builtIn) return builtIn;

  const record = Object.hasOwn(types, base) ? types[base] : undefined;
  if (!record) throw new ManifestError(`${path}.type`, `unknown type ${base}`);
  if (ancestors.includes(base)) throw new ManifestError(`${path}.type`, `${base} contains itself`);
  const fields = resolveOutputs(record, types, `types.${base}`, [...ancestors, base]);
  return {
    shape: Object.fromEntries(fields.map(({ name, shape }) => [name, shape])),
    typescript: base,
    jsonSchema: recordSchema(fields),
  };
}

export function recordSchema(fields: readonly ResolvedOutput[]): object {
  const data = fields.filter(({ shape }) => shape !== 'image');
  const required = data.filter(({ always }) => always).map(({ name }) => name);
  return {
    type: 'object',
    properties: Object.fromEntries(data.map(({ name, jsonSchema }) => [name, jsonSchema])),
    ...(required.length > 0 && { required }),
  };
}

/** Whether any part of a value of this shape comes from a card or a collection. */
export function isFramed(shape: OutputShape): boolean {
  if (typeof shape === 'object') return Object.values(shape).some(isFramed);
  return shape === 'line' || shape === 'text' || shape === 'exact';
}
