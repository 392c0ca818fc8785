import type { z } from 'zod/v3';
import type { Plan, ReadHandler, ToolContext, WriteHandler } from './handler.ts';
import { validate } from './validation.ts';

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
