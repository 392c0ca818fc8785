/** @module-tag slow */
import assert from 'node:assert/strict';
import { expect, test } from 'vitest';
import { TOOLS } from '../../generated/tools.ts';
import { multistatus, reply } from '../../src/demo/server/replies.ts';
import type { DavReply } from '../../src/demo/server/replies.ts';
import { escapeXml } from '../../src/demo/server/xml.ts';
import type { ToolDefinition } from '../../src/manifest/definition.ts';
import { openAccount } from '../support/account.ts';
import { HEADER_MARKER, leaksIn, MARKED, markedAccount, MARKER, markReplies } from './canary.ts';
import { callEveryTool, callThrough, type Result, snapshot } from './every-tool.ts';

const XML = escapeXml(MARKER);
const HEADERS = {
  etag: `W/"${HEADER_MARKER}"`,
  location: `/${HEADER_MARKER}`,
  'retry-after': HEADER_MARKER,
  'www-authenticate': `Kanarie realm="${HEADER_MARKER}"`,
  'content-type': `text/${HEADER_MARKER}`,
};
const ERROR = Buffer.from(`<error xmlns="DAV:"><kanarie>${XML}</kanarie></error>`, 'latin1');
const FAULTS: DavReply[] = [
  ...[302, 400, 403, 404, 409, 412, 500, 507].map((status) => reply(status, HEADERS, ERROR)),
  reply(200, HEADERS, Buffer.from(`<html>${MARKER}</html>`)),
  reply(200, { 'content-encoding': HEADER_MARKER }, ERROR),
  reply(207, HEADERS, Buffer.from(`<multistatus xmlns="DAV:"><kanarie ${MARKER}`)),
  multistatus([`<d:response><d:href>/${XML}</d:href><d:status>HTTP/1.1 507 ${XML}</d:status></d:response>`]),
];

const namesOf = (tools: readonly ToolDefinition[]) => new Set(tools.map(({ name }) => name));

async function openMarked(dialogs: boolean, structured: boolean) {
  const { books, known } = markedAccount();
  const variables = { CARDDAV_STRUCTURED_OUTPUT: String(structured), ELICITATION: String(dialogs) };
  const { server, session } = await openAccount(books, variables, { dialogs, ownProcess: true });
  let fault: { methods: RegExp; reply: DavReply } | undefined;
  server.intercept(({ method }) => (fault?.methods.test(method) ? fault.reply : undefined));
  server.intercept(markReplies);
  return {
    books,
    known,
    session,
    failWith: (methods: RegExp, next: DavReply) => (fault = { methods, reply: next }),
  };
}

test.each([
  { dialogs: true, structured: false },
  { dialogs: true, structured: true },
  { dialogs: false, structured: false },
  { dialogs: false, structured: true },
])(
  'no tool lets foreign text out of the frame or in uncleaned (dialogs $dialogs, structured $structured)',
  { timeout: 240_000 },
  async ({ dialogs, structured }) => {
    const { books, known, session, failWith } = await openMarked(dialogs, structured);
    const [showed, failed] = [new Set<string>(), new Set<string>()];
    const inspect = (tool: ToolDefinition, result: Result) => {
      expect(leaksIn(tool, result), tool.name).toEqual([]);
      if (MARKED.test(result.text)) showed.add(tool.name);
    };
    const working = await callEveryTool(session, books, known, inspect);
    expect(showed).toEqual(namesOf(TOOLS.filter(({ output }) => output.some(({ framed }) => framed))));

    const restore = snapshot(books);
    // A structured result has the text too, so it alone meets the partial faults. A 401 stops all requests.
    const rounds = [...(structured ? [/PUT|DELETE/, /REPORT|OPTIONS/, /GET/] : []), /./]
      .flatMap((methods) => FAULTS.map((fault) => ({ methods, fault })))
      .concat({ methods: /./, fault: reply(401, HEADERS, ERROR) });
    for (const { methods, fault } of rounds) {
      failWith(methods, fault);
      for (const [tool, args] of working) {
        if (methods.source === 'PUT|DELETE' && !tool.writes) continue;
        const results = await callThrough(session, tool, args);
        for (const result of results) inspect(tool, result);
        if (results.at(-1)?.isError) failed.add(tool.name);
        restore();
      }
      // Discovery is remembered, so that a fault of every request reaches each tool's own.
      failWith(/^$/, fault);
      await session.raw('list_address_books');
    }
    expect(failed).toEqual(namesOf(TOOLS));
    expect(session.questions.length > 0).toBe(dialogs);
    expect(session.questions.join() + session.stderr()).not.toMatch(MARKED);
  },
);

test('the canary notices each kind of leak', async () => {
  const { known, session } = await openMarked(true, true);
  const tool = TOOLS.find(({ name }) => name === 'get_contact');
  assert.ok(tool);
  const good = await session.raw(tool.name, { id: known.contact });
  const edited = (from: string | RegExp, to: string) => ({ ...good, text: good.text.replace(from, to) });
  expect(leaksIn(tool, good)).toEqual([]);
  for (const [result, leak] of [
    [edited('{}', '{"notes":["Kanarie"]}'), 'outside the frame'],
    [edited(/$/, '\nkanarie'), 'outside the frame'],
    [{ ...good, isError: true }, 'outside the frame'],
    [edited('"id":"', '"id":"kanarie'), 'in our own field'],
    [edited('kanarie', 'kanarie\u200b'), 'uncleaned'],
    [edited('kanarie', String.raw`kanarie\u200b`), 'uncleaned'],
    [edited('! [', '!['), 'uncleaned'],
    [edited('< img', '<IMG'), 'uncleaned'],
    [{ ...good, structuredContent: { untrusted: true, contact: { name: MARKER } } }, 'uncleaned'],
    [{ ...good, structuredContent: { contact: { name: 'kanarie' } } }, 'not flagged'],
  ] as const) {
    expect(leaksIn(tool, result).join()).toContain(leak);
  }
});

test('the canary fails when a tool cannot be made to succeed', async () => {
  const { books, known, session, failWith } = await openMarked(true, false);
  failWith(/GET/, reply(403));
  await expect(callEveryTool(session, books, known, () => {})).rejects.toThrow('cannot be made to succeed');
});
