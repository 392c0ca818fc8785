import { createHash } from 'node:crypto';
import { isRecord } from '../../untrusted/clean-output.ts';

/** Equal for the same tool with the same arguments, in whatever order their keys come. */
export function fingerprint(tool: string, args: Record<string, unknown>, ignored: readonly string[]): string {
  const relevant = Object.fromEntries(Object.entries(args).filter(([name]) => !ignored.includes(name)));
  const canonical = JSON.stringify([tool, relevant], (_, value: unknown) =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return createHash('sha256').update(canonical).digest('hex');
}
