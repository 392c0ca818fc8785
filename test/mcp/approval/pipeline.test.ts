import assert from 'node:assert/strict';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readConnection } from '../../../src/config/connection.ts';
import { readSettings } from '../../../src/config/settings.ts';
import { Pipeline } from '../../../src/mcp/pipeline.ts';
import { loginOf } from '../../support/program.ts';
import { eventually } from '../../support/clock.ts';
import { open } from './rig.ts';

test('a tool that is not guarded cannot change a card, even if somebody would approve', async () => {
  const { server, calls, writes } = await open();
  const settings = readSettings({});
  const connection = readConnection(loginOf(server));
  const pipeline = new Pipeline({ connection, settings });
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  const call = (name: string, args: Record<string, unknown>, guarded: boolean) => {
    const tool = settings.tools.find((each) => each.name === name);
    assert.ok(tool);
    const dialog = () => Promise.resolve('approved' as const);
    const { signal } = new AbortController();
    return pipeline.call({ tool: { ...tool, guarded }, args, signal, dialog });
  };

  for (const [name, args] of calls) {
    const before = writes();
    expect((await call(name, args, false)).isError, name).toBe(true);
    expect(writes()).toBe(before);
    expect((await call(name, args, true)).isError, name).toBeUndefined();
  }
});

test('CARDDAV_DEBUG prints a line for each call, with nothing of its arguments or its result', async () => {
  const { session, id, named } = await open({}, { CARDDAV_DEBUG: 'true' });
  const results = [
    await session.raw('update_contact', { id, title: 'Captain' }),
    await session.raw('delete_contact', { ...named, expected_name: 'Ann Other' }),
  ];
  const [good, bad] = results.map(({ text }) => Buffer.byteLength(text));
  const lines = () =>
    session
      .stderr()
      .replace(/\d+ ms/g, 'N ms')
      .match(/debug: call .*/g)
      ?.slice(1);
  await eventually(lines).toEqual([
    `debug: call update_contact ok N ms ${good} bytes`,
    `debug: call delete_contact bad_argument N ms ${bad} bytes`,
  ]);
  expect(session.stderr()).not.toMatch(/Zoë|Müller|Captain|Pilot|Ann Other/);
});
