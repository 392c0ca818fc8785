import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { eventually } from '../support/clock.ts';
import { tempFolder } from '../support/folder.ts';
import { openTab } from '../support/review.ts';
import { canSeeSockets, listeningAddresses } from './listening.ts';
import { openRig } from './rig.ts';

/** Unlike `fetch`, this sends any header that it is given. */
async function send(origin: string, route: string, headers = {}, body?: unknown) {
  const [method, path] = route.split(' ');
  const sent = request(origin, { method, path, headers }).end(JSON.stringify(body));
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** One change waits in an open tab. */
async function withQuestion(variables = {}) {
  const rig = await openRig(variables);
  const call = rig.ask('Likes tea', { queue: true });
  const address = await rig.browser.address();
  const tab = await openTab(address);
  const { key } = (await tab.until(({ changes }) => changes.length > 0)).changes[0];
  const approval = { approve: [key], alone: [], decline: [] };
  const routes: [string, unknown?][] = [
    ['GET /news'],
    [`GET /card?key=${key}`],
    [`GET /photo?key=${key}&side=before`],
    ['POST /answer', approval],
    ['POST /choices', { unticked: [key], alone: [] }],
    ['POST /undo', [key]],
    ['POST /reopen', key],
  ];
  return {
    ...rig,
    result: await call,
    address,
    tab,
    key,
    approval,
    expectRefused: async (headers: object) => {
      for (const [route, body] of routes)
        expect(await send(tab.origin, route, headers, body), route).toMatchObject({ status: 403, body: '' });
    },
    /** Only a change that still waits can be declined. */
    expectUnanswered: async () => {
      await tab.post('/answer', { approve: [], alone: [], decline: [key] });
      const { changes } = await tab.until((view) => view.changes[0].state !== 'waiting');
      expect(changes.map(({ state }) => state)).toEqual(['declined']);
      expect(await rig.note()).toBeUndefined();
    },
  };
}

describe.runIf(canSeeSockets)('the port', () => {
  it('is on 127.0.0.1 alone, from the first question on', async () => {
    const { session, browser, ask } = await openRig();
    await session.call('list_changes', { own_writes: true });
    expect(listeningAddresses(session.pid())).toEqual([]);

    const call = ask('Likes tea', { queue: true });
    const address = await browser.address();
    await openTab(address);
    await call;
    expect(listeningAddresses(session.pid())).toEqual([`127.0.0.1:${new URL(address).port}`]);
  });

  it('stays open while something waits or a page is open, and no longer', async () => {
    const { session, clock, tab, key, ask, browser } = await withQuestion();
    const portsLater = async () => {
      await clock.skip(10);
      return listeningAddresses(session.pid()).length;
    };
    tab.close();
    await session.client.ping();
    expect([await portsLater(), await portsLater()]).toEqual([1, 1]);

    await tab.post('/answer', { approve: [], alone: [], decline: [key] });
    await eventually(portsLater).toBe(0);

    const call = ask('Likes coffee');
    const next = await openTab(await browser.address(1));
    expect((await send(next.origin, 'GET /news', tab.headers)).status).toBe(403);
    const { changes } = await next.until((view) => view.changes.length === 2);
    await next.post('/answer', { approve: [changes[1].key], alone: [], decline: [] });
    await call;
    expect([await portsLater(), await portsLater()]).toEqual([1, 1]);

    next.close();
    await eventually(portsLater).toBe(0);
  });
});

describe('the address', () => {
  it('holds a secret of 256 bits that works once', async () => {
    const { address, tab, expectRefused, expectUnanswered } = await withQuestion();
    const secret = new URL(address).hash.slice(1);
    expect(Buffer.from(secret, 'base64url')).toHaveLength(32);

    const headers = { authorization: `Bearer ${secret}` };
    expect(await send(tab.origin, 'POST /session', headers)).toMatchObject({ status: 403, body: '' });
    await expectRefused(headers);
    await expectUnanswered();
  });

  it('stops working when no page has loaded from it in time', async () => {
    const { tab, ask, browser, clock } = await withQuestion();
    await tab.hide();
    const call = ask('Likes coffee');
    const secret = new URL(await browser.address(1)).hash.slice(1);
    await clock.skip(21);
    await call;
    expect((await send(tab.origin, 'POST /session', { authorization: `Bearer ${secret}` })).status).toBe(403);
  });

  it('never reaches the model, standard error or a file, nor does its port', async () => {
    const folder = tempFolder();
    const variables = { CARDDAV_STATE_DIR: folder, HOME: folder, TMPDIR: folder, CARDDAV_DEBUG: 'true' };
    const { session, address, tab, result, approval } = await withQuestion(variables);
    await tab.post('/answer', approval);
    await tab.until(({ changes }) => changes[0].state === 'made');
    const results = [
      result,
      await session.raw('list_changes', { own_writes: true }),
      await session.raw('get_server_info'),
    ];
    await session.close();

    const files = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
    expect(files).not.toEqual([]);
    expect(session.stderr()).toContain('debug');
    const everything = [JSON.stringify(results), session.stderr(), ...files].join('\n');
    const { port, hash } = new URL(address);
    expect(everything).not.toMatch(new RegExp(`\\b${port}\\b`));
    expect(everything).not.toContain(hash.slice(1));
    expect(everything).not.toContain(tab.headers.authorization.slice('Bearer '.length));
  });
});

describe('a request', () => {
  it('without the secret gets nothing and changes nothing', async () => {
    const { tab, expectRefused, expectUnanswered } = await withQuestion();
    await expectRefused({});
    await expectRefused({ authorization: 'Bearer ' });
    await expectRefused({ authorization: tab.headers.authorization.slice(0, -1) });
    expect((await send(tab.origin, 'POST /session')).status).toBe(403);
    expect((await send(tab.origin, 'GET /../main.js')).status).toBe(403);
    expect((await send(tab.origin, 'GET /')).body).not.toMatch(/Ada|tea/);
    await expectUnanswered();
  });

  it('is not let in by a cookie, and is given none', async () => {
    const { tab, key, expectRefused } = await withQuestion();
    await expectRefused({ cookie: `session=${tab.headers.authorization.slice('Bearer '.length)}` });
    for (const path of ['/', `/card?key=${key}`])
      expect((await tab.get(path)).headers.has('set-cookie')).toBe(false);
  });

  it('with another Host or from another origin gets nothing, even with the secret', async () => {
    const { tab, expectRefused, expectUnanswered } = await withQuestion();
    const { port } = new URL(tab.origin);
    for (const foreign of [
      { host: `rebound.example:${port}` },
      { host: `localhost:${port}` },
      { host: '127.0.0.1' },
      { origin: 'https://site.example' },
      { origin: 'http://127.0.0.1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site' },
    ]) {
      await expectRefused({ ...tab.headers, ...foreign });
      expect(await send(tab.origin, 'GET /', foreign)).toMatchObject({ status: 403, body: '' });
    }
    const preflight = await send(tab.origin, 'OPTIONS /answer', { origin: 'https://site.example' });
    expect(Object.keys(preflight.headers).join()).not.toContain('access-control');
    await expectUnanswered();
  });

  it('by GET changes no card', async () => {
    const { tab, key, approval, expectUnanswered } = await withQuestion();
    const headers = { ...tab.headers, 'content-length': JSON.stringify(approval).length };
    for (const path of ['/answer', '/undo', '/reopen', '/choices'])
      expect((await send(tab.origin, `GET ${path}?approve=${key}`, headers, approval)).status).toBe(404);
    await expectUnanswered();
  });

  it('can name changes by their keys, and cannot say what to write', async () => {
    const { tab, id, approval, note } = await withQuestion();
    const edit = { id, note: 'Forged' };
    for (const route of ['POST /update_contact', 'PUT /card', 'DELETE /card'])
      expect((await send(tab.origin, route, tab.headers)).status).toBe(404);
    for (const body of [undefined, edit, { ...approval, approve: [edit] }])
      expect((await send(tab.origin, 'POST /answer', tab.headers, body)).status).toBe(400);

    await tab.post('/undo', [id]);
    await tab.post('/answer', { ...approval, ...edit, approve: [id, ...approval.approve] });
    await tab.until(({ changes }) => changes[0].state === 'made');
    expect(await note()).toBe('Likes tea');
  });
});

it('forbids other sources, inline script, framing and caching in every reply', async () => {
  const { tab, key } = await withQuestion();
  for (const path of ['/', '/main.js', '/style.css', '/icon.svg', `/card?key=${key}`, '/news', '/missing']) {
    const { status, headers, body } = await tab.get(path);
    await body?.cancel();
    expect(status).toBe(path === '/missing' ? 404 : 200);
    expect(headers.get('cache-control')).toBe('no-store');
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    const policy = headers.get('content-security-policy')?.split('; ') ?? [];
    expect(policy).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
    );
    const sources = new Set(policy.flatMap((directive) => directive.split(' ').slice(1)));
    expect(sources).toEqual(new Set(["'none'", "'self'", 'blob:', "'script'"]));
  }
});
