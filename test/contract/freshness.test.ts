// A seeded run of our writes and another client's. No answer may be older than its call.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startRecorder } from '../servers/recorder.ts';
import { vcard } from '../support/account.ts';
import { onEachServer } from './rig.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 20_260_101);
const ROUNDS = Number(process.env.FRESHNESS_ROUNDS ?? 1);
const PEOPLE = ['Ada Lovelace', 'Bo Diddley', 'Cy Young', 'Di Prima'];
/** A check and a load take up to this many requests. */
const REQUESTS = [0, 1, 2];

/** By name. Every title is new and as long as the others, so neither a size nor a date tells two apart. */
type Titles = Map<string, string>;

onEachServer('freshness', (rig, { root }) => {
  test(`no answer is stale, with seed ${SEED}`, { timeout: 600_000 }, async ({ onTestFinished }) => {
    const { home, running, fill, open } = rig();
    const titles: Titles = new Map();
    const log: string[] = [];
    let draws = 0;
    function draw<T>(from: fc.Arbitrary<T>) {
      const [value] = fc.sample(from, { seed: SEED + draws++, numRuns: 1, unbiased: true });
      assert.ok(value !== undefined);
      return value;
    }
    const anybody = () => draw(fc.constantFrom(...PEOPLE));
    const newTitle = () => `T${1000 + log.length}`;

    /** The other client. No title deletes the card. */
    async function theirs(name: string, title: string | undefined) {
      log.push(`they set ${name} to ${title}`);
      const file = `${PEOPLE.indexOf(name)}.vcf`;
      if (title) await home.put(file, vcard(name, `TITLE:${title}`));
      else if (titles.has(name)) await home.delete(file);
      if (title) titles.set(name, title);
      else titles.delete(name);
    }

    /** What the other client does before each of the program's next requests. */
    let between: ((() => Promise<void>) | undefined)[] = [];
    let turn = Promise.resolve();
    const recorder = await startRecorder(running.origin, async ({ body }) => {
      if (!body.includes('supported-report-set')) await (turn = turn.then(between.shift()));
      return undefined;
    });
    onTestFinished(() => recorder.stop());
    const folder = mkdtempSync(join(tmpdir(), 'carddav-mcp-test-'));
    const newVariables = () => ({
      CARDDAV_STATE_DIR: mkdtempSync(join(folder, 'state-')),
      CARDDAV_URL: recorder.origin + root,
    });
    let variables = newVariables();
    let session = await open(variables);
    onTestFinished(() => session.close().then(() => rmSync(folder, { recursive: true })));

    /** Each card must be shown in a state that it had during the call. */
    async function list(meanwhile: typeof between = []) {
      log.push('we list');
      const states = [new Map(titles)];
      between = meanwhile.map((act) => act && (() => act().then(() => void states.push(new Map(titles)))));
      const { contacts = [], unreadable } = await session.call('list_contacts', { address_books: ['home'] });
      const shown = new Map<string, { id: string; title: string }>(
        contacts.map((row: { name: string }) => [row.name, row]),
      );
      for (const name of PEOPLE)
        expect(
          states.map((state) => state.get(name)),
          `${name} after:\n${log.join('\n')}\n`,
        ).toContain(shown.get(name)?.title);
      if (meanwhile.length === 0) expect(unreadable).toBe(0);
      for (const act of between.splice(0)) await act?.();
      return shown;
    }

    async function restart() {
      log.push('we restart');
      await session.close();
      session = await open(variables);
    }

    async function ours(act: 'edit' | 'delete', takeBack: boolean) {
      const name = anybody();
      if (!titles.has(name)) await theirs(name, newTitle());
      const { id, title: before } = (await list()).get(name) ?? {};
      log.push(`we ${act} ${name}`);
      if (act === 'edit') {
        titles.set(name, newTitle());
        await session.call('update_contact', { id, title: titles.get(name) });
      } else {
        titles.delete(name);
        await session.call('delete_contact', { id, expected_name: name });
      }
      if (takeBack) await theirs(name, before);
    }

    /** A change comes before one of our requests, and is taken back before the next or after the call. */
    async function passing(request: number, kind: 'edit' | 'delete or add', backAtOnce: boolean) {
      const name = anybody();
      await theirs(name, kind === 'edit' || draw(fc.boolean()) ? newTitle() : undefined);
      // The check must find something to fetch.
      if (!titles.has(name)) await theirs(PEOPLE.find((other) => other !== name) ?? '', newTitle());
      const before = titles.get(name);
      const change = () => theirs(name, kind === 'edit' || !before ? newTitle() : undefined);
      const takeBack = () => theirs(name, before);
      await list([...Array(request).fill(undefined), change, backAtOnce ? takeBack : undefined]);
      if (!backAtOnce) await takeBack();
    }

    async function recreate() {
      const name = anybody();
      for (const _ of ['once', 'again']) {
        await theirs(name, undefined);
        await theirs(name, newTitle());
        await list();
      }
    }

    /** A card that is added during a first load is deleted again, and another change hides that. */
    async function loadAnew(request: number) {
      const [name = '', other = ''] = draw(fc.shuffledSubarray(PEOPLE, { minLength: 2 }));
      await theirs(name, undefined);
      variables = newVariables();
      await restart();
      await list([...Array(request).fill(undefined), () => theirs(name, newTitle())]);
      await theirs(name, undefined);
      await theirs(other, newTitle());
    }

    const steps = [
      () => theirs(anybody(), newTitle()),
      () => theirs(anybody(), undefined),
      recreate,
      restart,
      () => loadAnew(1),
      () => loadAnew(2),
      ...[false, true].flatMap((back) => [() => ours('edit', back), () => ours('delete', back)]),
      ...REQUESTS.flatMap((request) => [
        () => passing(request, 'edit', false),
        () => passing(request, 'edit', true),
        () => passing(request, 'delete or add', draw(fc.boolean())),
      ]),
    ];

    await fill();
    for (const name of PEOPLE) await theirs(name, newTitle());
    // The first load too meets a change that is taken back.
    await passing(draw(fc.constantFrom(1, 2)), 'edit', false);
    await list();
    for (let round = 0; round < ROUNDS; round++) {
      for (const step of draw(fc.shuffledSubarray(steps, { minLength: steps.length }))) {
        await step();
        if (draw(fc.nat(7)) === 0) await restart();
        await list();
      }
    }
  });
});
