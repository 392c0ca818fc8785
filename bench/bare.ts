// Requests with no program behind them, which the program's times are held against.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import type { DavRequest } from '../src/demo/server/replies.ts';
import { timeMs } from './measure.ts';

export type Bare = Pick<DavRequest, 'method' | 'path' | 'headers'> & { body: Buffer | string };

export interface Login {
  origin: string;
  username: string;
  password: string;
}

const NAMESPACES = 'xmlns="urn:ietf:params:xml:ns:carddav" xmlns:D="DAV:"';
const CARDS = '<D:prop><D:getetag/><address-data/></D:prop>';

function xml(method: string, path: string, depth: string, body: string): Bare {
  return { method, path, headers: { depth, 'content-type': 'application/xml' }, body };
}

export function download(path: string): Bare {
  return xml('REPORT', path, '1', `<addressbook-query ${NAMESPACES}>${CARDS}<filter/></addressbook-query>`);
}

export function check(path: string): Bare {
  const ctag = '<getctag xmlns="http://calendarserver.org/ns/"/>';
  return xml('PROPFIND', path, '0', `<propfind xmlns="DAV:"><prop>${ctag}</prop></propfind>`);
}

/** A listing, and then multigets of 200. */
export function listingAndMultigets(path: string, names: readonly string[]): Bare[] {
  const requests = [xml('PROPFIND', path, '1', '<propfind xmlns="DAV:"><prop><getetag/></prop></propfind>')];
  for (let start = 0; start < names.length; start += 200) {
    const hrefs = names.slice(start, start + 200).map((name) => `<D:href>${path}${name}</D:href>`);
    const body = `<addressbook-multiget ${NAMESPACES}>${CARDS}${hrefs.join('')}</addressbook-multiget>`;
    requests.push(xml('REPORT', path, '1', body));
  }
  return requests;
}

/** One after another on one new connection. The replies are thrown away as they arrive. */
export function bareMs({ origin, username, password }: Login, ...requests: Bare[]): Promise<number> {
  const agent = new Agent({ keepAlive: true });
  return timeMs(async () => {
    for (const { method, path, headers, body } of requests) {
      const sized = { ...headers, 'content-length': Buffer.byteLength(body) };
      const sent = request(origin + path, { method, headers: sized, agent, auth: `${username}:${password}` });
      const [response] = await once(sent.end(body), 'response');
      assert.ok(response.statusCode < 400, `${method} ${path}: ${response.statusCode}`);
      await once(response.resume(), 'end');
    }
  }).finally(() => agent.destroy());
}
