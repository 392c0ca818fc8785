import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { startLink } from '../../servers/link.ts';
import { openSession, vcard } from '../../support/account.ts';
import { loginOf } from '../../support/program.ts';

/** Makes every kind of write, one after another, in the books `home` and `away`. */
export async function expectTripsOfWrites(
  server: Parameters<typeof loginOf>[0],
  pauseMs = 0,
  extraTrips = 0,
) {
  const link = await startLink(server.url);
  onTestFinished(() => link.stop());
  const session = await openSession({ ...loginOf(server), CARDDAV_URL: link.url });
  const takes = async (most: number, tool: string, args: Record<string, unknown>) => {
    await sleep(pauseMs);
    const { result, trips, log } = await link.count(() => session.call(tool, args));
    expect
      .soft(trips, `${tool}: ${JSON.stringify(log, undefined, 1)}`)
      .toBeLessThanOrEqual(most + extraTrips);
    return result;
  };
  await sleep(pauseMs);
  const [{ id: first }] = (await session.call('list_contacts')).contacts;
  const [address_book, expected_name] = ['home', 'Bo Diddley'];

  await takes(1, 'get_contact', { id: first });
  await takes(3, 'create_contact', { address_book, given_name: 'Cy', only_if_new: true });
  const { id } = (await takes(3, 'create_contact', { address_book, raw_vcard: vcard(expected_name) }))
    .contact;
  const updated = await takes(4, 'update_contact', { id, title: 'Guitarist' });
  await takes(4, 'update_contact', { id, undo: updated.undo_token });

  const { group } = await takes(3, 'create_group', { name: 'Band', members: [id] });
  await takes(4, 'update_group', { id: group.id, remove_members: [id] });
  const ungrouped = await takes(4, 'delete_group', { id: group.id, expected_name: 'Band' });
  await takes(3, 'create_group', { undo: ungrouped.undo_token });

  const deleted = await takes(4, 'delete_contact', { id, expected_name });
  await takes(3, 'create_contact', { undo: deleted.undo_token });
  const moved = await takes(8, 'move_contact', { id, expected_name, destination: 'away' });
  await takes(8, 'move_contact', { id: moved.contact.id, expected_name, destination: 'home' });
  await takes(1, 'get_contact', { id });
}
