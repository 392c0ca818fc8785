import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Octets } from '../../text/octets.ts';
import { badReply } from '../http/failures.ts';
import { type Batch, MultistatusSplitter } from './splitter.ts';
import { childNamed, childrenNamed, namesWithin, parseXml, withTexts, type XmlElement } from './elements.ts';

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
  let parsed: { document: string; markups: XmlElement[] } | undefined;
  for await (const chunk of chunks) {
    const batch = splitter.push(chunk);
    if (!batch) continue;
    if (batch.document !== parsed?.document)
      parsed = { document: batch.document, markups: parseMarkups(batch) };
    for (const { markup, texts, card } of batch.entries) {
      const element = parsed.markups[markup];
      if (!element) throw badReply(say`is not a multistatus document`);
      const entry = withTexts(element, texts);
      if (entry.name === 'd:sync-token') end.syncToken = entry.text || undefined;
      else if (isCap(entry)) end.capped = true;
      else if (entry.name === 'd:response') resourcesOf(entry, card).forEach(visit);
      else if (entry.name.endsWith(':response')) throw badReply(say`has an entry in the wrong namespace`);
    }
    entries += batch.entries.length;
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

/** The entries' markups, or none if the document is not what the splitter took it for. */
function parseMarkups({ document, markups }: Batch): XmlElement[] {
  const [root] = parseXml(document);
  return root?.name === 'd:multistatus' && root.children.length === markups ? root.children : [];
}

function statusOf(element: XmlElement): number | undefined {
  const status = childNamed(element, 'd:status');
  const digits = status && /\b\d{3}\b/.exec(status.text);
  return digits ? Number(digits[0]) : undefined;
}

function isCap(entry: XmlElement): boolean {
  const error = entry.name === 'd:error' ? entry : childNamed(entry, 'd:error');
  return (
    statusOf(entry) === 507 ||
    entry.children.some((child) => child.name === 'd:propstat' && statusOf(child) === 507) ||
    namesWithin(error).some((name) => name.endsWith(':number-of-matches-within-limits'))
  );
}

function resourcesOf(response: XmlElement, card: Octets | undefined): Resource[] {
  const properties = new Map<string, XmlElement>();
  for (const propstat of childrenNamed(response, 'd:propstat')) {
    if ((statusOf(propstat) ?? 200) >= 300) continue;
    for (const property of childNamed(propstat, 'd:prop')?.children ?? [])
      properties.set(property.name, property);
  }
  const hrefs = childrenNamed(response, 'd:href');
  if (hrefs.length === 0) throw badReply(say`has an entry without an href`);
  const status = statusOf(response) ?? 200;
  return hrefs.map(({ text }) => ({
    href: text,
    status,
    properties,
    card: properties.has('card:address-data') ? card : undefined,
  }));
}
