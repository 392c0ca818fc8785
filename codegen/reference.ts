// The rows of the tool reference's tables.
import { type Input, type Manifest, type Output, parseType } from './manifest.ts';
import { isFramed, resolveOutputs } from './outputs.ts';

export function argumentRows(fields: Record<string, Input>, inputs: Manifest['inputs']): object[] {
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

export function outputRows(fields: Record<string, Output>, types: Manifest['types']): object[] {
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
