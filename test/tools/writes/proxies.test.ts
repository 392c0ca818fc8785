// Proxies that spoil the ETag header of a GET, and leave getetag in a PROPFIND's body alone.
import { describe, expect, test } from 'vitest';
import type { Handler } from '../../servers/memory.ts';
import { vcard } from '../../support/account.ts';
import { meanwhile, on, textsOf, useAccount } from './rig.ts';

const NAME = 'Ada Lovelace';
const ADA = vcard(NAME, 'TITLE:Countess');
const THEIRS = vcard(NAME, 'TITLE:Theirs');

const { home, away, add, call, fail, inject, writes, forgetRequests, questions, session } = useAccount();

const PROXIES = [
  ['alters it, as Apache does', (etag: string) => etag.replace(/"$/, '-gzip"')],
  ['weakens it, as nginx does', (etag: string) => `W/${etag}`],
  ['drops it, as Cloudflare may', () => undefined],
] as const;
const TOOLS = [
  ['update_contact', { title: 'Ours' }, ['PUT']],
  ['delete_contact', {}, ['DELETE']],
  ['move_contact', { destination: 'away' }, ['PUT', 'DELETE']],
] as const;

function spoiling(spoil: (etag: string) => string | undefined): Handler {
  return on('GET', (_request, { answer }) => {
    const { headers, ...reply } = answer();
    return { ...reply, headers: { ...headers, etag: spoil(String(headers.etag)) } };
  });
}

describe.for(PROXIES)('behind a proxy that %s', ([, spoil]) => {
  test.for(TOOLS)('%s is guarded by getetag', async ([tool, extra, expected]) => {
    const id = await add(ADA);
    inject(spoiling(spoil));
    await call(tool, { id, expected_name: NAME, ...extra });
    expect(writes()).toEqual(expected);
    expect(textsOf(home)).not.toContain(ADA);
  });

  test('an update is undone', async () => {
    const id = await add(ADA);
    inject(spoiling(spoil));
    const { undo_token: undo } = await call('update_contact', { id, title: 'Ours' });
    await call('update_contact', { id, undo });
    expect(textsOf(home)).toEqual([ADA]);
  });

  test("another client's edit survives, before whichever request it is made", async () => {
    const id = await add(ADA);
    let requestsLeft = 0;
    inject(meanwhile(() => writes().length === 0 && requestsLeft-- === 0 && home.put('0.vcf', THEIRS)));
    inject(spoiling(spoil));
    let conflicts = 0;
    for (let before = 0; ; before++) {
      forgetRequests();
      home.put('0.vcf', ADA);
      requestsLeft = before;
      const { isError } = await session().raw('update_contact', { id, note: 'Ours' });
      if (requestsLeft >= 0) break;
      expect(textsOf(home), `after ${before} requests`).toEqual([expect.stringContaining('Theirs')]);
      if (isError) conflicts++;
    }
    expect(conflicts).toBeGreaterThan(3);
  });
});

describe.for([
  ['weak', 'W/"1"'],
  ['missing', undefined],
  ['wildcard', '*'],
] as const)('where getetag too is %s', ([, etag]) => {
  test.for(TOOLS)('%s is refused before anyone is asked', async ([tool, extra]) => {
    const id = await add(ADA);
    inject(spoiling(() => etag));
    inject(({ method, path }, { answer }) => {
      if (method !== 'PROPFIND' || !path.endsWith('.vcf')) return undefined;
      const reply = answer();
      return { ...reply, body: Buffer.from(String(reply.body).replace(/(?<=<d:getetag>)[^<]*/, etag ?? '')) };
    });
    expect(await fail(tool, { id, expected_name: NAME, ...extra })).toMatch(/ETag/);
    expect([questions(), writes(), textsOf(away)]).toEqual([[], [], []]);
  });
});
