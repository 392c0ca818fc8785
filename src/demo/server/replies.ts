import type { DavReply } from './listen.ts';
import { tag, xmlDocument } from './xml.ts';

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
