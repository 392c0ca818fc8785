import { MAX_INDEXED_CARDS } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Octets } from '../../text/octets.ts';
import { badReply } from '../http/failures.ts';
import { type Batch, MultistatusSplitter, type SplitResponse } from './splitter.ts';
import { parseXml, type XmlElement } from './elements.ts';
import { filled, type Layout, layoutOf, textAt } from './layout.ts';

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
  let parsed: { document: string; layouts: Layout[] } | undefined;
  for await (const chunk of chunks) {
    const batch = splitter.push(chunk);
    if (!batch) continue;
    if (batch.document !== parsed?.document)
      parsed = { document: batch.document, layouts: parseMarkups(batch).map(layoutOf) };
    for (const entry of batch.entries) {
      const layout = parsed.layouts[entry.markup];
      if (!layout) throw badReply(say`is not a multistatus document`);
      if (layout.name === 'd:sync-token') end.syncToken = textAt(layout.slots, entry.texts) || undefined;
      else if (isCap(layout, entry.texts)) end.capped = true;
      else if (layout.name === 'd:response') visitResources(layout, entry, visit);
      else if (layout.name.endsWith(':response')) throw badReply(say`has an entry in the wrong namespace`);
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

function statusOf(part: Pick<Layout, 'status'>, texts: readonly string[]): number {
  const text = textAt(part.status, texts);
  return text === '' || text === 'HTTP/1.1 200 OK' ? 200 : Number(/\b\d{3}\b/.exec(text)?.[0] ?? 200);
}

function isCap(layout: Layout, texts: readonly string[]): boolean {
  return (
    layout.namesLimit ||
    statusOf(layout, texts) === 507 ||
    layout.propstats.some((propstat) => statusOf(propstat, texts) === 507)
  );
}

function visitResources(layout: Layout, entry: SplitResponse, visit: (resource: Resource) => void): void {
  const { texts } = entry;
  if (layout.hrefs.length === 0) throw badReply(say`has an entry without an href`);
  const properties = new Map<string, XmlElement>();
  for (const propstat of layout.propstats) {
    if (statusOf(propstat, texts) >= 300) continue;
    for (const property of propstat.properties) properties.set(property.name, filled(property, texts));
  }
  const status = statusOf(layout, texts);
  const card = properties.has('card:address-data') ? entry.card : undefined;
  for (const href of layout.hrefs) visit({ href: textAt(href, texts), status, properties, card });
}
