// A model that follows a script, on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Call, WIRE_FORMATS } from './wire-formats.ts';

/** The namespace is the test's own, so every port is free. */
export const MODEL_ORIGIN = 'http://127.0.0.1:20000';

/** Yields each call, and is given the text of what the host made of it. */
export type Script = AsyncGenerator<Call, void, string>;

export async function startModel(script: Script) {
  let calls = 0;
  const server = createServer(async (request, response) => {
    const format = WIRE_FORMATS.find(({ path }) => path.test(request.url ?? ''));
    if (!format) return void response.writeHead(404).end('{}');
    const body = JSON.parse(await text(request));
    const searches = format.tools(body).filter(({ name }) => name?.endsWith('search_contacts'));
    // A request without our tools is an aside, such as one for the chat's title.
    const next = searches.length > 0 && (await script.next(stringsIn(format.news(body)).join('\n'))).value;
    const accountOf = (tool: object) => /contacts[-_](work)/.exec(JSON.stringify(tool))?.[1];
    const search = next && searches.find((tool) => accountOf(tool) === next.account);
    // A tool that the host holds back is called all the same, as a model might.
    const call = search
      ? {
          ...search,
          name: search.name.replace('search_contacts', next.tool),
          args: next.args,
          id: `call${++calls}`,
        }
      : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of format.events(call, 'Done.')) response.write(`data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  const { hostname, port } = new URL(MODEL_ORIGIN);
  await once(server.listen(Number(port), hostname), 'listening');
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}
