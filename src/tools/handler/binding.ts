import type { z } from 'zod/v3';
import type { Plan, ReadHandler, ToolContext, WriteHandler } from './handler.ts';
import { badArgument } from '../../messages/failure.ts';
import { join, type Message, say, trusted } from '../../messages/message.ts';

const MAX_REPORTED = 3;

/** A handler behind its schema: checks the arguments, and gives the call that they make. */
export type Binding = (
  args: unknown,
) => (context: ToolContext) => Promise<{ output: object } | { plan: Plan<object> }>;

type Schema<Args> = z.ZodType<Args, z.ZodTypeDef, unknown>;

export function readTool<Args>(schema: Schema<Args>, handler: ReadHandler<Args, object>): Binding {
  return (args) => {
    const valid = validate(schema, args);
    return async (context) => ({ output: await handler(valid, context) });
  };
}

export function writeTool<Args>(schema: Schema<Args>, handler: WriteHandler<Args, object>): Binding {
  return (args) => {
    const valid = validate(schema, args);
    return async (context) => ({ plan: await handler(valid, context) });
  };
}

function validate<Args>(schema: Schema<Args>, args: unknown): Args {
  const parsed = schema.safeParse(args);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, MAX_REPORTED).map(describe);
  throw badArgument(join(faults, ' '));
}

function describe(issue: z.ZodIssue): Message {
  // A path holds only the schema's own keys, since unknown ones have been refused before.
  const path = issue.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
  const name = trusted(path.slice(1));
  switch (issue.code) {
    case 'invalid_type':
      if (issue.received === 'undefined') return say`${name} is required.`;
      if (/\.(?:birthday|anniversary)$/.test(path)) {
        return say`${name} must be {year, month, day} with the year optional, or YYYY-MM-DD, or --MM-DD.`;
      }
      if (/addresses\[\d+]$/.test(path) && issue.expected === 'object')
        return say`${name} must be an object with the address in parts: street, locality, region, postal_code, country.`;
      return say`${name} must be of type ${issue.expected}, not ${issue.received}.`;
    case 'invalid_enum_value':
      return say`${name} must be one of: ${trusted(issue.options.join(', '))}.`;
    case 'too_small':
      return say`${name} must be at least ${Number(issue.minimum)}.`;
    case 'too_big': {
      const unit = issue.type === 'array' ? ' items' : issue.type === 'string' ? ' characters' : '';
      return say`${name} must be at most ${Number(issue.maximum)}${unit}.`;
    }
    default:
      return say`${name} is not valid. See the tool's schema.`;
  }
}
