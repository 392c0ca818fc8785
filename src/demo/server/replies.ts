import type { IncomingHttpHeaders } from 'node:http';
import { tag, xmlDocument } from './xml.ts';

export interface DavRequest {
  readonly method: string;
  /** As on the request line: still percent-encoded. */
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

export interface DavReply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

const XML_TYPE = 'application/xml; charset=utf-8';

export function reply(
  status: number,
  headers: DavReply['headers'] = {},
  body: Buffer = Buffer.alloc(0),
): DavReply {
  return { status, headers, body };
}

export function multistatus(children: readonly string[]): DavReply {
  return reply(207, { 'content-type': XML_TYPE }, xmlDocument('d:multistatus', children));
}

export function forbidden(precondition: string): DavReply {
  return reply(403, { 'content-type': XML_TYPE }, xmlDocument('d:error', [tag(precondition)]));
}
