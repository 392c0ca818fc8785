// Checks the manifest's meaning and arranges it for the templates.
import type { PromptDefinition } from '../src/manifest/definition.ts';
import { jsonSchemaOf, namedSchema, objectSchema } from './arguments.ts';
import { impliedArguments, impliedOutputs, isPaged } from './implied.ts';
import {
  type Input,
  type Manifest,
  ManifestError,
  type Output,
  parseType,
  type Prompt,
  type Tool,
} from './manifest.ts';
import { isFramed, recordSchema, resolveOutputs } from './outputs.ts';

export function viewOf(manifest: Manifest): object {
  const { inputs, types, tools } = manifest;
  return {
    inputs: Object.entries(inputs).map(([name, { fields }]) => ({
      name,
      source: namedSchema(name, inputs).source,
      rows: argumentRows(fields ?? {}, inputs),
    })),
    types: Object.entries(types).map(([name, fields]) => ({
      name,
      fields: resolveOutputs(fields, types, `types.${name}`, [name]),
      rows: outputRows(fields, types),
    })),
    tools: Object.entries(tools).map(([name, tool]) => toolView(name, tool, manifest)),
    prompts: Object.entries(manifest.prompts).map(([name, prompt]) => promptView(name, prompt, manifest)),
  };
}

/** A prompt needs the tools that its text names. */
function promptView(
  name: string,
  { args, title, description, text }: Prompt,
  { tools }: Manifest,
): PromptDefinition {
  const words = new Set(text.match(/\w+/g));
  const needed = Object.keys(tools).filter((tool) => words.has(tool));
  if (needed.length === 0) throw new ManifestError(`prompts.${name}.text`, 'names no tool');
  const listed = Object.entries(args).map(([argument, about]) => ({ name: argument, description: about }));
  return { name, title, description, tools: needed, arguments: listed, text };
}

function toolView(name: string, tool: Tool, { inputs, types }: Manifest): object {
  const path = `tools.${name}`;
  checkPolicy(tool, path);
  const args = { ...tool.args, ...impliedArguments(tool) };
  const { source, schema } = objectSchema(args, inputs, `${path}.args`);
  const fields = resolveOutputs(tool.output, types, `${path}.output`);
  const implied = resolveOutputs(impliedOutputs(tool), types, `${path}.output`);
  const handler = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return {
    ...tool,
    name,
    handler,
    type: handler.replace(/^./, (letter) => letter.toUpperCase()),
    file: name.replaceAll('_', '-'),
    writes: tool.class === 'write',
    paged: isPaged(tool),
    source,
    fields,
    hints: {
      readOnlyHint: tool.class === 'read',
      destructiveHint: tool.annotations.destructive,
      idempotentHint: tool.annotations.idempotent,
      openWorldHint: false,
    },
    inputSchema: jsonSchemaOf(schema, `${path}.args`),
    // A queued change has none of its tool's own fields yet, and hosts break on anyOf.
    outputSchema: { ...recordSchema([...fields, ...implied]), ...(tool.guarded && { required: undefined }) },
    shapes: fields.map(({ name: field, shape }) => {
      const { page, overflow, keep } = tool.output[field] ?? {};
      return { name: field, shape, framed: isFramed(shape), page, overflow, keep };
    }),
    argumentRows: argumentRows(args, inputs),
    outputRows: outputRows(tool.output, types),
  };
}

function checkPolicy(tool: Tool, path: string): void {
  const faults: [boolean, string, string][] = [
    [tool.annotations.destructive && tool.class === 'read', 'class', 'a read tool cannot be destructive'],
    [tool.annotations.destructive && !tool.guarded, 'guarded', 'a destructive tool needs guarded: true'],
    [tool.guarded && tool.class === 'read', 'guarded', 'only a write tool can be guarded'],
    [tool.needs_name && !tool.guarded, 'needs_name', 'only a guarded tool checks a name'],
    [isPaged(tool) && tool.class === 'write', 'output', 'a write tool cannot be paged'],
  ];
  for (const [holds, key, problem] of faults) if (holds) throw new ManifestError(`${path}.${key}`, problem);

  for (const [name, { page, overflow }] of Object.entries(tool.output)) {
    if ((page && !isPaged(tool)) || (overflow && page !== 'counted')) {
      throw new ManifestError(`${path}.output.${name}`, 'needs a list with page: counted');
    }
  }
  const taken = [
    ...Object.keys(impliedArguments(tool)).flatMap((name) => (name in tool.args ? [`args.${name}`] : [])),
    ...Object.keys(impliedOutputs(tool)).flatMap((name) => (name in tool.output ? [`output.${name}`] : [])),
  ];
  if (taken[0]) throw new ManifestError(`${path}.${taken[0]}`, 'the pipeline adds this name itself');
}

/** The rows of a table in the tool reference. */
function argumentRows(fields: Record<string, Input>, inputs: Manifest['inputs']): object[] {
  return Object.entries(fields).map(([name, field]) => {
    const { base, list, optional } = parseType(field.type);
    const named = inputs[base];
    const { min, max, max_items: maxItems, values } = { ...named, ...field };
    const limits = [
      maxItems !== undefined && `${maxItems} items`,
      max !== undefined &&
        (min === undefined ? `${max.toLocaleString('en-US')} characters` : `${min} to ${max}`),
    ];
    return {
      name,
      type: typeLabel(named?.type ?? base, list),
      required: !optional,
      limit: limits.filter(Boolean).join(' of '),
      about: [field.about, values?.map((value) => `\`${value}\``).join(', ')].filter(Boolean).join(' '),
    };
  });
}

function outputRows(fields: Record<string, Output>, types: Manifest['types']): object[] {
  return resolveOutputs(fields, types, 'output').map(({ name, shape }) => {
    const { base, list } = parseType(fields[name]?.type ?? '');
    const frame = typeof shape === 'object' ? 'yes' : `yes, ${shape}`;
    return { name, type: typeLabel(base, list), framed: isFramed(shape) ? frame : '' };
  });
}

function typeLabel(base: string, list: boolean): string {
  const label = /^[A-Z]/.test(base) ? `[${base}](#${base.toLowerCase()})` : base;
  return list ? `list of ${label}` : label;
}
