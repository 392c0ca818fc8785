// The handwritten parts of the generated argument schemas.
import { z } from 'zod/v3';

const WRITTEN_DATE = /^(?:(?<year>\d{4})-?|--)(?<month>\d\d)-?(?<day>\d\d)$/;

/** Reads `1990-04-15` and `--04-15`. Other spellings are ambiguous, so they stay strings and are refused. */
function fromText(value: unknown): unknown {
  const parts = typeof value === 'string' ? WRITTEN_DATE.exec(value.trim())?.groups : undefined;
  if (!parts) return value;
  return {
    ...(parts.year && { year: Number(parts.year) }),
    month: Number(parts.month),
    day: Number(parts.day),
  };
}

/** The manifest's `date` type. The editor checks that the parts make a real day. */
export const dateArgument = z.preprocess(
  fromText,
  z.strictObject({
    year: z.number().int().optional(),
    month: z.number().int().optional(),
    day: z.number().int().optional(),
    text: z.string().max(200).optional(),
  }),
);

type Approval = 'expected_name' | 'queue' | 'confirm_token';

/** A guarded tool's own arguments. The pipeline reads the others, so its handler never sees them. */
export function withoutApproval<Args extends Partial<Record<Approval, unknown>>>(
  args: Args,
): Omit<Args, Approval> {
  const { expected_name: _name, queue: _queue, confirm_token: _token, ...own } = args;
  return own;
}
