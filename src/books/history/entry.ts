// One write in the history. Users keep these on disk, so the format is fixed; docs/architecture.md describes it.
import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod/v3';
import type { Card } from '../../vcard/syntax/card.ts';
import type { Line } from '../../vcard/syntax/line.ts';
import { unfold } from '../../vcard/syntax/decoding.ts';

const FORMAT = 1;
const KEY = /^\d{8}T\d{9}Z-[\da-f]{16}$/;

const RECORD = z.object({
  format: z.literal(FORMAT),
  time: z.string().datetime(),
  tool: z.string().regex(/^(?:create|update|delete|move)_(?:contact|group)$/),
  action: z.enum(['create', 'update', 'delete', 'move']),
  kind: z.enum(['contact', 'group']),
  id: z.string(),
  /** The id that a moved or restored card had before. */
  from: z.string().optional(),
  name: z.string(),
  /** The fields that an update changed. */
  fields: z.array(z.string().regex(/^[a-z_]+$/)).optional(),
  /** The key of the write that this one undoes. */
  undoes: z.string().optional(),
  /** `not_seen`: the server gave no clear answer, and the card read afterwards did not show the write. */
  outcome: z.enum(['unknown', 'written', 'not_seen']),
  /** The `sha256` of the old card. */
  before: z.string().optional(),
  /** The `contentDigest` of an updated or created card as it was read back. */
  after: z.string().optional(),
});

export type Entry = Omit<z.infer<typeof RECORD>, 'format'> & {
  /** Sorts by time, and names the entry's files. For an update or a delete it is the undo token. */
  key: string;
};
export type CardKind = Entry['kind'];

/** The files of an entry: its record, the old card, and the card as sent until it has been read back. */
export const PARTS = ['json', 'vcf', 'sent'] as const;
export type Part = (typeof PARTS)[number];

/** Where the entries are kept. */
export interface Store {
  write(key: string, part: Part, bytes: Buffer): Promise<void>;
  read(key: string, part: Part): Promise<Buffer | undefined>;
  remove(key: string, parts: readonly Part[]): Promise<void>;
  keys(): Promise<string[]>;
  /** Drops the entries that are past this store's limits. */
  trim(): Promise<void>;
}

/** What the keys of this moment start with. */
export function keyPrefix(time: Date): string {
  return time.toISOString().replace(/[-:.]/g, '');
}

export function newKey(time: Date): string {
  return `${keyPrefix(time)}-${randomBytes(8).toString('hex')}`;
}

export function isKey(text: string): boolean {
  return KEY.test(text);
}

export function undoTokenOf({ action, key }: Entry): string | undefined {
  return action === 'update' || action === 'delete' ? key : undefined;
}

/** The ids that a card had before these writes moved or restored it, latest first. `entries` are newest first. */
export function formerIds(entries: readonly Entry[], id: string): string[] {
  const ids = [id];
  for (const entry of entries)
    if (entry.from && entry.id === ids.at(-1) && entry.outcome !== 'not_seen') ids.push(entry.from);
  return ids.slice(1);
}

export function encodeEntry({ key: _key, ...record }: Entry): Buffer {
  return Buffer.from(`${JSON.stringify({ format: FORMAT, ...record }, undefined, 2)}\n`);
}

/** Undefined for a record that is damaged or in another format. */
export function decodeEntry(key: string, bytes: Buffer): Entry | undefined {
  try {
    const { format: _format, ...record } = RECORD.parse(JSON.parse(bytes.toString()));
    return { key, ...record };
  } catch {
    return undefined;
  }
}

export function sha256(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/**
 * Equal for cards that differ only in REV, folding, line ends, or the order of a line's parameters, which SOGo
 * reverses at each write.
 */
export function contentDigest({ lines, rest }: Card): string {
  const kept = lines.filter(({ name }) => name !== 'REV').map(contentOf);
  return sha256(Buffer.from(JSON.stringify([kept, unfold(rest)])));
}

function contentOf({ name, spelling, parameters, folded, raw }: Line): string[] {
  if (name === '') return [unfold(raw)];
  const sorted = parameters.map((parameter) => `${parameter.name}=${parameter.value}`).toSorted();
  return [spelling, ...sorted, unfold(folded)];
}
