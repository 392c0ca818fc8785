import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Octets } from '../../text/octets.ts';
import { badReply } from '../http/failures.ts';
import { childNamed, childrenNamed, namesWithin, parseXml, type XmlElement } from './elements.ts';
import { type Batch, MultistatusSplitter } from './splitter.ts';

/** Beyond the largest book, with as many deletions again. It ends a reply that never would. */
const MAX_ENTRIES = MAX_INDEXED_CARDS * 10;

export interface Resource {
  href: string;
  /** The status of the resource as a whole: 404 for one that is gone. */
  status: number;
  /** The properties that the server has, by names such as `d:getetag`. */
  properties: ReadonlyMap<string, XmlElement>;
  card?: Octets;
}

export function isCollection({ properties }: Resource): boolean {
  return namesWithin(properties.get('d:resourcetype')).includes('d:collection');
}

export interface MultistatusEnd {
  syncToken?: string;
  /** The server says that it left entries out (RFC 6578 3.6, RFC 6352 8.6.2). */
  capped: boolean;
}

/** Calls `visit` for each resource as it arrives, and throws if the reply is not whole. */
export async function readMultistatus(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  visit: (resource: Resource) => void,
): Promise<MultistatusEnd> {
  const splitter = new MultistatusSplitter();
  const end: MultistatusEnd = { capped: false };
  let entries = 0;
  for await (const chunk of chunks) {
    const batch = splitter.push(chunk);
    if (!batch) continue;
    for (const [index, entry] of parseEntries(batch).entries()) {
      if (entry.name === 'd:sync-token') end.syncToken = entry.text || undefined;
      else if (saysCapped(entry)) end.capped = true;
      else if (entry.name === 'd:response')
        for (const resource of resourcesOf(entry, batch.cards[index])) visit(resource);
      else if (entry.name.endsWith(':response')) throw badReply(say`has an entry in the wrong namespace`);
    }
    entries += batch.cards.length;
    if (entries > MAX_ENTRIES) {
      throw new Failure(
        'too_large',
        say`The server's reply has more than ${MAX_ENTRIES} entries, so it was not read.`,
      );
    }
  }
  splitter.end();
  return end;
}

function parseEntries({ document, cards }: Batch): XmlElement[] {
  const root = parseXml(document);
  if (root.name === 'd:multistatus' && root.children.length === cards.length) return root.children;
  throw badReply(say`is not a multistatus document`);
}

/** Of a response or a propstat. */
function statusOf(element: XmlElement): number {
  return Number(/\b\d{3}\b/.exec(childNamed(element, 'd:status')?.text ?? '')?.[0] ?? 200);
}

function saysCapped(entry: XmlElement): boolean {
  const error = entry.name === 'd:error' ? entry : childNamed(entry, 'd:error');
  return (
    namesWithin(error).some((name) => name.endsWith(':number-of-matches-within-limits')) ||
    [entry, ...childrenNamed(entry, 'd:propstat')].some((part) => statusOf(part) === 507)
  );
}

/** One response may give the same status for several hrefs. */
function resourcesOf(response: XmlElement, card: Octets | undefined): Resource[] {
  const hrefs = childrenNamed(response, 'd:href');
  if (hrefs.length === 0) throw badReply(say`has an entry without an href`);
  const found = childrenNamed(response, 'd:propstat')
    .filter((propstat) => statusOf(propstat) < 300)
    .flatMap((propstat) => childNamed(propstat, 'd:prop')?.children ?? []);
  const properties = new Map(found.map((property) => [property.name, property]));
  const status = statusOf(response);
  return hrefs.map(({ text }) => ({
    href: text,
    status,
    properties,
    card: properties.has('card:address-data') ? card : undefined,
  }));
}
