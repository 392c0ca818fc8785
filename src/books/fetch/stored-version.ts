// sabre/dav and Cyrus serve a card as 3.0 unless 4.0 is asked for, whichever is stored, under one ETag. Writing such
// a conversion back damages the card, so it is read in both versions, and this file tells which one is stored.
import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { addressbookQuery, streamResources } from '../../dav/reports.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import { CardLocation } from '../model/location.ts';

export const VERSIONS = ['3.0', '4.0'] as const;
export type Version = (typeof VERSIONS)[number];

interface Reading {
  bytes: Buffer;
  /** As its VERSION line says. */
  version?: string;
}

/** What the server says of the stored card. */
interface Evidence {
  size?: number;
  version?: string;
}

/** The stored size tells the readings apart unless both are equally long. Undefined where nothing does. */
export function storedReading<T extends Reading>(
  readings: readonly T[],
  { size, version }: Evidence,
): T | undefined {
  const [fitting, other] = readings.filter(({ bytes }) => bytes.length === size);
  if (fitting && (!other || other.bytes.equals(fitting.bytes))) return fitting;
  return version === undefined ? undefined : readings.find((reading) => reading.version === version);
}

/**
 * The stored version of one card or of a whole book's, by card id. These servers run a filter on the stored text.
 * A card that both filters find, or neither, is left out.
 */
export async function filterByVersion(
  http: HttpReader,
  target: Book | CardLocation,
  { signal }: CallScope,
): Promise<Map<string, Version>> {
  const [book, path, depth] =
    target instanceof CardLocation
      ? ([target.book, target.path, 0] as const)
      : ([target, target.url.pathname, 1] as const);
  const [three, four] = await Promise.all(
    VERSIONS.map(async (text) => {
      const ids = new Set<string>();
      const query = addressbookQuery([], [{ property: 'VERSION', text }], depth);
      const answered = await unlessRefused(
        streamResources(http, path, query, signal, ({ href }) => {
          const location = CardLocation.at(book, href);
          if (location instanceof CardLocation) ids.add(location.id);
        }),
      );
      return answered && ids;
    }),
  );
  const versions = new Map<string, Version>();
  if (!three || !four) return versions;
  for (const id of three) if (!four.has(id)) versions.set(id, '3.0');
  for (const id of four) if (!three.has(id)) versions.set(id, '4.0');
  return versions;
}
