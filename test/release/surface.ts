import { isRecord } from '../../src/untrusted/clean-output.ts';

/** A line for each thing that a schema offers, such as `add.emails[].value: string`, and for each enum value. */
export function offersOf(schema: unknown, path = ''): string[] {
  if (!isRecord(schema)) return [];
  if (schema.type === 'array') return offersOf(schema.items, `${path}[]`);
  if (Array.isArray(schema.enum)) return schema.enum.map((value) => `${path} = ${value}`);
  if (schema.type !== 'object') return [`${path}: ${String(schema.type)}`];
  return Object.entries(schema.properties ?? {}).flatMap(([name, inner]) =>
    offersOf(inner, path ? `${path}.${name}` : name),
  );
}

/** The paths of the arguments that a schema demands. */
export function demandsOf(schema: unknown, path = ''): string[] {
  if (!isRecord(schema)) return [];
  const required = Array.isArray(schema.required) ? schema.required.map((name) => path + name) : [];
  const inner = Object.entries(schema.properties ?? {}).flatMap(([name, each]) =>
    demandsOf(each, `${path}${name}.`),
  );
  return [...required, ...inner, ...demandsOf(schema.items, path)];
}
