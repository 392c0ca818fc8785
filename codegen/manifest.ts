import { LineCounter, parseDocument, visit } from 'yaml';
import { z } from 'zod/v3';
import { FIELD_NAMES, rowOf, WRITABLE_FIELDS } from '../src/vcard/fields/kinds.ts';

/** A fault in tools.yaml, with the YAML path at which it stands. */
export class ManifestError extends Error {
  constructor(path: string, problem: string) {
    super(`tools.yaml: ${path}: ${problem}`);
  }
}

const snakeCase = z.string().regex(/^[a-z][a-z0-9_]*$/, 'must be snake_case');
const pascalCase = z.string().regex(/^[A-Z][A-Za-z]*$/, 'must be PascalCase');
const typeExpression = z
  .string()
  .regex(/^[A-Za-z]+(\[\])?\??$/, 'must look like Name, Name[], Name? or Name[]?');
const expandShorthand = (field: unknown): unknown => (typeof field === 'string' ? { type: field } : field);

const input = z.strictObject({
  type: typeExpression,
  about: z.string().optional(),
  min: z.number().int().optional(),
  max: z.number().int().optional(),
  max_items: z.number().int().positive().optional(),
  values: z.array(z.string()).nonempty().optional(),
});
const inputFields = z.record(snakeCase, z.preprocess(expandShorthand, input));
const namedInput = input.partial({ type: true }).extend({ fields: inputFields.optional() });

const output = z.strictObject({
  type: typeExpression,
  frame: z.enum(['line', 'text', 'exact', 'own']).optional(),
});
const toolOutput = output.extend({
  page: z.enum(['counted', 'trailing', 'last']).optional(),
  overflow: snakeCase.optional(),
  keep: z.boolean().optional(),
});

const tool = z.strictObject({
  title: z.string().min(1),
  class: z.enum(['read', 'write']),
  essential: z.boolean(),
  annotations: z.strictObject({ destructive: z.boolean(), idempotent: z.boolean() }),
  guarded: z.boolean().default(false),
  needs_name: z.boolean().default(false),
  description: z.string().min(1),
  args: inputFields.default({}),
  output: z.record(snakeCase, z.preprocess(expandShorthand, toolOutput)),
  docs: z.string().min(1),
});

const prompt = z.strictObject({
  title: z.string().min(1),
  description: z.string().min(1),
  args: z.record(snakeCase, z.string().min(1)).default({}),
  text: z.string().min(1),
});

const manifest = z.strictObject({
  inputs: z.record(pascalCase, namedInput),
  types: z.record(pascalCase, z.record(snakeCase, z.preprocess(expandShorthand, output))),
  tools: z.record(snakeCase, tool),
  prompts: z.record(snakeCase, prompt).default({}),
});

export type Input = z.infer<typeof input>;
export type Output = z.infer<typeof toolOutput>;
export type Tool = z.infer<typeof tool>;
export type Prompt = z.infer<typeof prompt>;
export type Manifest = z.infer<typeof manifest>;

export function readManifest(text: string): Manifest {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { merge: true, lineCounter });
  const [syntax] = document.errors;
  if (syntax) throw new ManifestError(`line ${syntax.linePos?.[0].line}`, syntax.message);
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      const { line } = lineCounter.linePos(alias.range?.[0] ?? 0);
      throw new ManifestError(`line ${line}`, `no anchor &${alias.source} stands above this alias`);
    },
  });

  const parsed = manifest.safeParse(expandContactFields(document.toJS({ maxAliasCount: -1 })));
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  // A misspelt key is also a missing one, and the spelling is the more useful report.
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (unknown) throw new ManifestError([...unknown.path, unknown.keys[0]].join('.'), 'unknown key');
  throw new ManifestError(issues[0]?.path.join('.') || '(top)', issues[0]?.message ?? 'invalid');
}

/**
 * Brings in the fields of src/vcard/fields/table.ts. `$writable_fields` becomes the list of their names, and
 * `$fields: { KIND: DECLARATION }` becomes that declaration for each field of the kind, unless the field is
 * written out beside the marker.
 */
function expandContactFields(node: unknown, path: readonly string[] = []): unknown {
  if (node === '$writable_fields') return WRITABLE_FIELDS;
  if (typeof node !== 'object' || node === null || Array.isArray(node)) return node;
  const entries = Object.entries(node).flatMap(([key, value]: [string, unknown]) =>
    key === '$fields'
      ? fieldsByKind(value, [...path, key]).filter(([field]) => !(field in node))
      : [[key, expandContactFields(value, [...path, key])]],
  );
  return Object.fromEntries(entries);
}

function fieldsByKind(declarations: unknown, path: readonly string[]): [string, unknown][] {
  return Object.entries(declarations ?? {}).flatMap(([kind, declaration]) => {
    const fields = FIELD_NAMES.filter((field) => rowOf(field).kind === kind);
    if (fields.length === 0) throw new ManifestError([...path, kind].join('.'), 'no field has this kind');
    return fields.map((field): [string, unknown] => [field, declaration]);
  });
}

export function parseType(expression: string): { base: string; list: boolean; optional: boolean } {
  return {
    base: expression.replace(/\W/g, ''),
    list: expression.includes('[]'),
    optional: expression.endsWith('?'),
  };
}
