import { XMLBuilder, XMLParser } from 'fast-xml-parser';
import { expectStatus, type Requester } from './http.ts';

const XML_TYPE = 'application/xml; charset=utf-8';

/** Names are decoded. A request that the server refuses throws. */
export interface RealBook {
  readonly path: string;
  readonly url: string;
  readonly segment: string;
  put(name: string, card: Uint8Array | string): Promise<void>;
  /** Gives undefined if there is no such card. */
  get(
    name: string,
    version?: '3.0' | '4.0',
  ): Promise<{ text: string; bytes: Buffer; etag?: string } | undefined>;
  delete(name: string): Promise<void>;
  /** Sorted. */
  names(): Promise<string[]>;
}

export async function createBook(
  request: Requester,
  homeUrl: string,
  segment: string,
  displayName = segment,
): Promise<RealBook> {
  const { href: url, pathname: path } = new URL(`${encodeURIComponent(segment)}/`, homeUrl);
  const pathOf = (name: string) => path + encodeURIComponent(name);
  const body =
    '<mkcol xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:carddav"><set><prop>' +
    '<resourcetype><collection/><C:addressbook/></resourcetype>' +
    `${new XMLBuilder().build({ displayname: displayName })}</prop></set></mkcol>`;
  expectStatus(
    await request('MKCOL', path, { headers: { 'content-type': XML_TYPE }, body }),
    [201],
    `MKCOL ${path}`,
  );

  return {
    path,
    url,
    segment,
    async put(name, card) {
      const headers = { 'content-type': 'text/vcard; charset=utf-8' };
      expectStatus(await request('PUT', pathOf(name), { headers, body: card }), [201, 204], `PUT ${name}`);
    },
    async get(name, version) {
      const headers = version ? { accept: `text/vcard; version=${version}` } : {};
      const reply = expectStatus(await request('GET', pathOf(name), { headers }), [200, 404], `GET ${name}`);
      if (reply.status === 404) return undefined;
      return { text: reply.body.toString(), bytes: reply.body, etag: reply.headers.etag };
    },
    async delete(name) {
      expectStatus(await request('DELETE', pathOf(name)), [200, 204], `DELETE ${name}`);
    },
    async names() {
      const prefix = decodeURIComponent(path);
      const paths = await listPaths(request, path);
      return paths
        .map((each) => each.slice(prefix.length))
        .filter(Boolean)
        .sort();
    },
  };
}

/** The decoded paths of a collection and its members. */
export async function listPaths(request: Requester, path: string): Promise<string[]> {
  const reply = await request('PROPFIND', path, {
    headers: { depth: '1', 'content-type': XML_TYPE },
    body: '<propfind xmlns="DAV:"><prop><getetag/></prop></propfind>',
  });
  const parser = new XMLParser({ removeNSPrefix: true, isArray: (name) => name === 'response' });
  const { multistatus } = parser.parse(expectStatus(reply, [207], `PROPFIND ${path}`).body);
  return multistatus.response.map(({ href }: { href: string }) => decodeURIComponent(href));
}
