/** The files of an entry: its record, the old card, and the card as sent until it has been read back. */
export const PARTS = ['json', 'vcf', 'sent'] as const;
export type Part = (typeof PARTS)[number];

/** Where the history is kept. */
export interface Store {
  write(key: string, part: Part, bytes: Buffer): Promise<void>;
  read(key: string, part: Part): Promise<Buffer | undefined>;
  remove(key: string, parts: readonly Part[]): Promise<void>;
  keys(): Promise<string[]>;
  /** Drops the entries that are past this store's limits. */
  trim(): Promise<void>;
}
