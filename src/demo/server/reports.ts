import { isSupported, passes } from './filter.ts';
import { cardsAt, locate } from './layout.ts';
import { describer, missing } from './properties.ts';
import { type DavReply, forbidden, multistatus } from './replies.ts';
import type { MemoryBook } from './store.ts';
import { childrenNamed, type Element, tag } from './xml.ts';

export function report(book: MemoryBook, request: Element): DavReply {
  switch (request.name) {
    case 'card:addressbook-query':
      return query(book, request);
    case 'card:addressbook-multiget':
      return multiget(book, request);
    case 'd:sync-collection':
      return syncCollection(book, request);
    default:
      return forbidden('d:supported-report');
  }
}

function query(book: MemoryBook, request: Element): DavReply {
  const [filter] = childrenNamed(request, 'card:filter');
  if (filter && !isSupported(filter)) return forbidden('card:supported-filter');
  const names = book.names().filter((name) => passes(book.get(name)?.bytes, filter));
  return multistatus(cardsAt(book, names).map(describer(request)));
}

function multiget(book: MemoryBook, request: Element): DavReply {
  const describe = describer(request);
  return multistatus(
    childrenNamed(request, 'd:href').map(({ text }) => {
      const resource = locate([book], text);
      return resource?.kind === 'card' ? describe(resource) : missing(text);
    }),
  );
}

function syncCollection(book: MemoryBook, request: Element): DavReply {
  const token = childrenNamed(request, 'd:sync-token')[0]?.text.trim();
  const names = token ? book.changedSince(token) : book.names();
  if (!names) return forbidden('d:valid-sync-token');
  return multistatus([...cardsAt(book, names).map(describer(request)), tag('d:sync-token', book.syncToken)]);
}
