import type { Entry } from './entry.ts';

/** The ids that a card had before these writes moved or restored it, latest first. `entries` are newest first. */
export function formerIds(entries: readonly Entry[], id: string): string[] {
  const ids = [id];
  for (const entry of entries)
    if (entry.from && entry.id === ids.at(-1) && entry.outcome !== 'not_seen') ids.push(entry.from);
  return ids.slice(1);
}
