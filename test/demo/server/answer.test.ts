import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { answer } from '../../../src/demo/server/answer.ts';
import { listen, send } from '../../../src/demo/server/listen.ts';
import { MemoryBook } from '../../../src/demo/server/store.ts';

const HOME = '/dav/books/demo/';
const BOOK = `${HOME}main/`;
const NAMESPACES =
  'xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:carddav" xmlns:S="http://calendarserver.org/ns/"';
const card = (...lines: string[]) => ['BEGIN:VCARD', 'VERSION:3.0', ...lines, 'END:VCARD', ''].join('\r\n');
const ADA = card('FN:Ada Müller', 'item1.EMAIL;X-P="a:b":ada@exam', ' ple.com', 'TITLE:R&D\\, 007');

let book: MemoryBook;
let locked: MemoryBook;
let server: Awaited<ReturnType<typeof listen>>;

beforeEach(async () => {
  book = new MemoryBook('main', { name: 'Küche & <Co>' });
  locked = new MemoryBook('read only', { readOnly: true });
  book.put('ada', ADA);
  book.put('bo', card('FN:Bo Adams'));
  locked.put('ada', ADA);
  server = await listen((request, response) => send(response, answer([book, locked], request)));
});
afterEach(() => server.close());

async function call(method: string, path: string, headers = {}, body?: string | Uint8Array) {
  const response = await fetch(server.origin + path, { method, headers, body, redirect: 'manual' });
  const bytes = Buffer.from(await response.arrayBuffer());
  const text = bytes.toString();
  const hrefs = [...text.matchAll(/<d:response><d:href>([^<]*)/g)].map(([, href]) => href?.replace(BOOK, ''));
  return { status: response.status, headers: response.headers, bytes, text, hrefs };
}

const propfind = (path: string, depth: string, props: string) =>
  call(
    'PROPFIND',
    path,
    { depth },
    `<?xml version="1.0"?>\n<propfind ${NAMESPACES}><prop>${props}</prop></propfind>`,
  );
const report = (name: string, content: string) =>
  call(
    'REPORT',
    BOOK,
    {},
    `<${name} ${NAMESPACES}><prop><getetag/><C:address-data/></prop>${content}</${name}>`,
  );

describe('discovery', () => {
  test('leads from the well-known path to the books', async () => {
    expect((await call('GET', '/.well-known/carddav')).headers.get('location')).toBe('/dav/');
    expect((await call('OPTIONS', '/dav')).headers.get('dav')).toContain('addressbook');
    expect((await propfind('/dav/', '0', '<current-user-principal/>')).text).toContain(
      '>/dav/principals/demo/<',
    );
    expect((await propfind('/dav/principals/demo/', '0', '<C:addressbook-home-set/>')).text).toContain(
      `>${HOME}<`,
    );
    expect((await propfind(HOME, '0', '<resourcetype/>')).hrefs).toEqual([HOME]);
    expect((await propfind(HOME, '1', '<resourcetype/>')).hrefs).toEqual([HOME, '', `${HOME}read%20only/`]);
  });

  test('describes a book and its cards', async () => {
    const { text } = await propfind(BOOK, '1', '<displayname/><S:getctag/><getetag/><getcontentlength/>');
    expect(text).toContain('<d:displayname>Küche &amp; &lt;Co&gt;</d:displayname><cs:getctag>2</cs:getctag>');
    expect(text).toContain(
      `${book.get('ada')?.etag}</d:getetag><d:getcontentlength>${Buffer.byteLength(ADA)}<`,
    );
  });

  test('grants writing only where it is allowed', async () => {
    const asked = '<current-user-privilege-set/>';
    expect((await propfind(BOOK, '0', asked)).text).toContain('<d:write/>');
    expect((await propfind(`${HOME}read%20only/`, '0', asked)).text).not.toContain('write');
  });

  test('puts unknown properties, and known names in another namespace, in a 404 propstat', async () => {
    const { text } = await propfind(BOOK, '0', '<owner/><displayname xmlns="urn:other"/>');
    expect(text).toContain('<d:owner/><displayname xmlns="urn:other"/></d:prop><d:status>HTTP/1.1 404');
    expect(text).not.toContain('200 OK');
  });

  test.each([
    [404, 'PROPFIND', `${HOME}other/`, '0', undefined],
    [404, 'PROPFIND', `${BOOK}nobody`, '0', undefined],
    [404, 'GET', `${BOOK}%E0%`, '0', undefined],
    [404, 'PUT', `${BOOK}a/b`, '0', ADA],
    [400, 'PROPFIND', BOOK, '0', '<propfind xmlns="DAV:"><prop>'],
    [400, 'REPORT', BOOK, '0', undefined],
    [403, 'REPORT', BOOK, '0', '<expand-property xmlns="DAV:"/>'],
    [403, 'PROPFIND', BOOK, 'infinity', undefined],
    [405, 'DELETE', BOOK, '0', undefined],
    [405, 'PUT', BOOK, '0', ADA],
    [405, 'MKCOL', `${BOOK}new`, '0', undefined],
  ])('answers %i to %s %s', async (status, method, path, depth, body) => {
    expect((await call(method, path, { depth }, body)).status).toBe(status);
    expect(book.names()).toEqual(['ada', 'bo']);
  });
});

describe('reports', () => {
  const match = (name: string, text: string, attributes = '') =>
    `<C:prop-filter name="${name}"><C:text-match ${attributes}>${text}</C:text-match></C:prop-filter>`;

  test.each([
    ['anyof', '', ['ada', 'bo']],
    ['anyof', match('fn', 'M&#220;LLER'), ['ada']],
    ['anyof', match('FN', 'muller'), []],
    ['anyof', match('TITLE', 'r&amp;d, 007'), ['ada']],
    ['anyof', match('EMAIL', 'ada@example.com', 'match-type="equals"'), ['ada']],
    ['anyof', match('item2.EMAIL', 'ada'), []],
    ['anyof', match('FN', 'ada', 'match-type="starts-with"'), ['ada']],
    ['anyof', match('FN', 'ams', 'match-type="ends-with"'), ['bo']],
    ['anyof', match('FN', 'bo', 'negate-condition="yes"'), ['ada']],
    ['anyof', '<C:prop-filter name="EMAIL"/>', ['ada']],
    ['anyof', '<C:prop-filter name="EMAIL"><C:is-not-defined/></C:prop-filter>', ['bo']],
    ['anyof', match('FN', 'ada') + match('EMAIL', 'ada'), ['ada', 'bo']],
    ['allof', match('FN', 'ada') + match('EMAIL', 'ada'), ['ada']],
  ])('a query for %s %s finds %j', async (mode, filters, names) => {
    const { status, hrefs } = await report(
      'C:addressbook-query',
      `<C:filter test="${mode}">${filters}</C:filter>`,
    );
    expect({ status, hrefs }).toEqual({ status: 207, hrefs: names });
  });

  test('a filter that is not implemented is refused', async () => {
    const filter =
      '<C:filter><C:prop-filter name="TEL"><C:param-filter name="TYPE"/></C:prop-filter></C:filter>';
    expect((await report('C:addressbook-query', filter)).text).toContain('<card:supported-filter/>');
  });

  test('multiget answers for each href, and never from another book', async () => {
    const hrefs = [`${server.origin}${BOOK}bo`, `${BOOK}nobody`, `${HOME}read%20only/ada`];
    const { text } = await report(
      'C:addressbook-multiget',
      hrefs.map((href) => `<href>${href}</href>`).join(''),
    );
    expect(text.match(/FN:\w+|\b404 Not/g)).toEqual(['FN:Bo', '404 Not', '404 Not']);
  });

  test('sync lists everything, then each changed card once', async () => {
    book.put('gone', ADA);
    book.delete('gone');
    const first = await report('sync-collection', '<sync-token/>');
    expect(first.hrefs).toEqual(['ada', 'bo']);
    const token = /<d:sync-token>(.*)<\/d:sync-token>/.exec(first.text)?.[1];
    const since = () => report('sync-collection', `<sync-token>${token}</sync-token>`);
    expect(await since()).toMatchObject({ status: 207, hrefs: [] });

    book.put('cy', ADA);
    book.put('cy', ADA);
    book.delete('bo');
    const { hrefs, text } = await since();
    expect(hrefs).toEqual(['cy', 'bo']);
    expect(text).toContain('bo</d:href><d:status>HTTP/1.1 404');
  });

  test('sync refuses a token that the book did not issue', async () => {
    for (const token of ['nonsense', locked.syncToken, `${book.syncToken}0`]) {
      const { status, text } = await report('sync-collection', `<sync-token>${token}</sync-token>`);
      expect(status).toBe(403);
      expect(text).toContain('<d:valid-sync-token/>');
    }
  });
});

describe('cards', () => {
  test('any bytes under any name come back unchanged', async () => {
    const name = 'ü @/%?#&.vcf';
    const path = BOOK + encodeURIComponent(name);
    const bytes = Buffer.from('\xff\x0b<&]]>\r\n', 'latin1');
    expect((await call('PUT', path, {}, bytes)).status).toBe(201);
    expect(book.get(name)?.bytes).toEqual(bytes);
    expect((await call('GET', path)).bytes).toEqual(bytes);
    const listed = await report('C:addressbook-multiget', `<href>${path}</href>`);
    expect(listed.bytes.toString('latin1')).toContain('>\xff\x0b&lt;&amp;]]&gt;&#13;\n<');
  });

  test.each(['PUT', 'DELETE'])('%s needs the current strong ETag', async (method) => {
    const stale = book.get('ada')?.etag;
    const etag = book.put('ada', ADA);
    for (const headers of [{ 'if-match': stale }, { 'if-match': `W/${etag}` }, { 'if-none-match': '*' }]) {
      expect((await call(method, `${BOOK}ada`, headers)).status).toBe(412);
    }
    expect(book.get('ada')?.etag).toBe(etag);
    const done = await call(method, `${BOOK}ada`, { 'if-match': `"other", ${etag}` });
    expect(done.status).toBe(204);
    expect(book.get('ada')?.etag).not.toBe(etag);
    expect(done.headers.get('etag')).toBe(book.get('ada')?.etag ?? null);
  });

  test('a new card passes If-None-Match and fails If-Match', async () => {
    expect((await call('PUT', `${BOOK}new`, { 'if-match': '*' }, ADA)).status).toBe(412);
    expect((await call('PUT', `${BOOK}new`, { 'if-none-match': '*' }, ADA)).status).toBe(201);
  });

  test('GET honours both conditions', async () => {
    expect((await call('GET', `${BOOK}ada`, { 'if-none-match': `W/${book.get('ada')?.etag}` })).status).toBe(
      304,
    );
    expect((await call('GET', `${BOOK}ada`, { 'if-match': '"other"' })).status).toBe(412);
  });

  test.each(['PUT', 'DELETE'])('a read-only book refuses %s', async (method) => {
    expect((await call(method, `${HOME}read%20only/ada`)).status).toBe(403);
    expect(locked.get('ada')?.bytes.toString()).toBe(ADA);
  });
});
