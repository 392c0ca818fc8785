import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { errorCode } from '../../state/folder.ts';
import { readContact } from '../../vcard/read/contact.ts';
import { readGroup } from '../../vcard/read/groups.ts';
import { type Card, cardBytes, parseCard } from '../../vcard/syntax/card.ts';
import { decodeEntry, encodeEntry, type Entry, isKey, newKey, PARTS, sha256, type Store } from './entry.ts';
import { FolderStore } from './folder-store.ts';
import { MemoryStore } from './memory-store.ts';

const MAX_NAME_CHARS = 2000;

/** A write that is about to be sent. */
export interface Intent extends Pick<Entry, 'tool' | 'action' | 'id' | 'from' | 'fields' | 'undoes'> {
  /** The card that the write sends or removes. */
  card: Card;
  /** The stored bytes that it replaces or removes. */
  old?: Buffer;
}

/** The part of the history that handlers get. It cannot change anything. */
export type HistoryReader = Pick<History, 'durable' | 'list' | 'find' | 'oldCard' | 'sentCard'>;

/** What this server wrote to one account, with each card as it was. */
export class History {
  /** Whether it outlives the process. */
  readonly durable: boolean;
  readonly #store: Store;
  /** A record that says `written` is final, so a listing need not read it again. */
  #final = new Map<string, Entry>();
  #lastTime = 0;

  /** Without a folder it is kept in memory. */
  constructor(findFolder?: () => Promise<string>) {
    this.durable = findFolder !== undefined;
    this.#store = findFolder ? new FolderStore(findFolder) : new MemoryStore();
    void this.#store.trim().catch(() => {});
  }

  /** The entries, newest first, and the number of records that could not be read. */
  async list(): Promise<{ entries: Entry[]; damaged: number }> {
    const found = [];
    for (const key of (await this.#store.keys().catch(unreadable)).toSorted().toReversed())
      found.push(this.#final.get(key) ?? (await this.find(key)));
    const entries = found.filter((entry) => typeof entry === 'object');
    this.#final = new Map(
      entries.filter(({ outcome }) => outcome === 'written').map((entry) => [entry.key, entry]),
    );
    return { entries, damaged: found.filter((entry) => entry === 'damaged').length };
  }

  async find(key: string): Promise<Entry | 'damaged' | undefined> {
    if (!isKey(key)) return undefined;
    return this.#store.read(key, 'json').then(
      (bytes) => bytes && (decodeEntry(key, bytes) ?? 'damaged'),
      (error: unknown) => (error instanceof Failure ? Promise.reject(error) : 'damaged'),
    );
  }

  /** Undefined when the file is missing or no longer what was saved. */
  async oldCard({ key, before }: Entry): Promise<Card | undefined> {
    const bytes = await this.#store.read(key, 'vcf').catch(unreadable);
    return bytes && sha256(bytes) === before ? parseCard(bytes) : undefined;
  }

  /** What an update sent, for as long as nobody has seen what the server made of it. */
  async sentCard({ key }: Entry): Promise<Card | undefined> {
    const bytes = await this.#store.read(key, 'sent').catch(unreadable);
    return bytes && parseCard(bytes);
  }

  /** Saves all that an undo needs, or throws. The record comes last, so one that exists has its cards. */
  async begin({ card, old, ...write }: Intent): Promise<Entry> {
    // No two entries of a process share a time, so that they sort in the order of their writes.
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const time = new Date(this.#lastTime);
    const entry: Entry = {
      key: newKey(time),
      time: time.toISOString(),
      ...write,
      kind: readGroup(card) ? 'group' : 'contact',
      name: readContact(card).name.slice(0, MAX_NAME_CHARS),
      outcome: 'unknown',
      before: old && sha256(old),
    };
    try {
      if (old) await this.#store.write(entry.key, 'vcf', old);
      if (entry.action === 'update') await this.#store.write(entry.key, 'sent', cardBytes(card));
      await this.#store.write(entry.key, 'json', encodeEntry(entry));
    } catch (error) {
      await this.discard(entry);
      throw unwritable(error);
    }
    return entry;
  }

  /** Records how a write ended. If that fails, the entry stays as it began, which is enough for an undo. */
  async finish(entry: Entry): Promise<void> {
    try {
      await this.#store.write(entry.key, 'json', encodeEntry(entry));
      if (entry.after) await this.#store.remove(entry.key, ['sent']);
      // Undoing a long job must not push out the writes that it has yet to undo.
      if (!entry.undoes) await this.#store.trim();
    } catch {}
  }

  /** Forgets a write that was refused or never sent. */
  async discard({ key }: Entry): Promise<void> {
    await this.#store.remove(key, PARTS).catch(() => {});
  }
}

function unwritable(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const full = ['ENOSPC', 'EDQUOT', 'EFBIG'].some((code) => code === errorCode(error));
  const cause = full
    ? say`its disk is full. Free some space there`
    : say`it cannot be written to. Check that it is a folder of this user's`;
  return new Failure(
    'unsupported',
    say`The undo history could not be saved in CARDDAV_STATE_DIR, because ${cause}, and repeat the call.`,
  );
}

function unreadable(error: unknown): never {
  if (error instanceof Failure) throw error;
  throw new Failure(
    'unreadable',
    say`The undo history in CARDDAV_STATE_DIR cannot be read. Check that it is a folder of this user's.`,
  );
}
