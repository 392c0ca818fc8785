import type { IncomingHttpHeaders } from 'node:http';
import type { DavReply, DavRequest } from '../../src/demo/server/replies.ts';
import { listen, send } from '../../src/demo/server/listen.ts';
import { endToEnd, requester } from './http.ts';

/** Listed as it arrives. The response is filled in, still compressed if it was, before the client gets it. */
export interface RecordedRequest extends DavRequest {
  status: number;
  responseHeaders: IncomingHttpHeaders;
  responseBody: Buffer;
}

export interface Recorder {
  readonly origin: string;
  readonly requests: RecordedRequest[];
  stop(): Promise<void>;
}

/** Each request waits for `before`, which may answer it in the upstream's place. */
export async function startRecorder(
  upstreamOrigin: string,
  before?: (request: DavRequest) => Promise<DavReply | undefined>,
): Promise<Recorder> {
  const forward = requester(upstreamOrigin);
  const requests: RecordedRequest[] = [];

  const { origin, close } = await listen(async (request, response) => {
    const record: RecordedRequest = {
      ...request,
      status: 0,
      responseHeaders: {},
      responseBody: Buffer.alloc(0),
    };
    requests.push(record);
    const instead = await before?.(request);
    if (instead) return send(response, instead);
    // Host goes on unchanged, so that the upstream takes a full URL in an href or a Destination as its own.
    const { status, headers, body } = await forward(request.method, request.path, {
      headers: endToEnd(request.headers),
      body: request.body,
    });
    const responseHeaders = endToEnd(headers);
    if (headers.location?.startsWith(`${upstreamOrigin}/`)) {
      responseHeaders.location = origin + headers.location.slice(upstreamOrigin.length);
    }
    Object.assign(record, { status, responseHeaders, responseBody: body });
    send(response, { status, headers: responseHeaders, body });
  });
  return { origin, requests, stop: close };
}
