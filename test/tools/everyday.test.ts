// Calls as an assistant first makes them.
import { expect, test } from 'vitest';
import { bookOf, openAccount, vcard } from '../support/account.ts';
import { runProgram } from '../support/program.ts';

async function open() {
  const ada = vcard(
    'Ada Okafor',
    'EMAIL;TYPE=PREF:ada@example.org',
    'TEL;TYPE=CELL:+44 7700 900123',
    'X-MS-TEL:+44 20 7946 0999',
    'ADR:;;4 Sample Row;Leeds;;LS1 1AA;UK',
    'BDAY:1986-01-09',
    'NOTE:Old',
  );
  const { session } = await openAccount([bookOf('personal', { ada, ben: vcard('Ben Okafor', 'ORG:Acme') })]);
  const id = await session.idOf('ada');
  return { session, update: (edit: object) => session.call('update_contact', { id, ...edit }) };
}

test('a search takes possessives and the field names of results, and says what to try after a miss', async () => {
  const { session } = await open();
  const search = (query: string, fields?: string[]) => session.call('search_contacts', { query, fields });
  expect((await search("okafor's")).total).toBe(2);
  expect((await search('Ben\u2019s acme')).total).toBe(1);
  expect((await search('020 7946 0999')).total).toBe(1);
  expect([(await search('acme', ['organization'])).total, (await search('acme', ['name'])).total]).toEqual([
    1, 0,
  ]);
  expect((await search('ada mobile')).notes).toEqual([expect.stringContaining('Try fewer')]);
});

test('correcting a street keeps the rest of the address, and a new town replaces it and says so', async () => {
  const { update } = await open();
  const corrected = await update({
    add: { addresses: [{ street: '4 Sample Road', locality: 'Leeds', replaces: '4 Sample Row' }] },
  });
  expect(corrected.contact.addresses).toEqual([
    { street: '4 Sample Road', locality: 'Leeds', postal_code: 'LS1 1AA', country: 'UK' },
  ]);
  expect(corrected.notes).toEqual([expect.stringContaining('check them: postal_code, country')]);
  const moved = await update({
    add: { addresses: [{ street: '1 Quay', locality: 'Hull', replaces: '4 Sample Road' }] },
  });
  expect(moved.contact.addresses).toEqual([{ street: '1 Quay', locality: 'Hull' }]);
  expect(moved.notes).toEqual([expect.stringContaining('loses its postal_code, country')]);
});

test('one call sets, replaces and removes, and takes a number in another format', async () => {
  const { session, update } = await open();
  const { contact } = await update({
    title: 'Pilot',
    note: 'New',
    birthday: '--03-15',
    add: {
      emails: [{ value: 'a@example.net' }],
      phones: [{ value: '+44 7700 900124', types: ['Mobile'], replaces: '07700 900123' }],
    },
    remove: { emails: ['ada@example.org'] },
    clear: ['addresses'],
  });
  expect(session.questions[0]).toContain('- title (set), from the assistant:');
  expect(contact.phones[0]).toEqual({ value: '+44 7700 900124', types: ['cell'] });
});

test('a write that may not be what was meant gets a note', async () => {
  const { session, update } = await open();
  expect((await update({ formatted_name: 'Ada Murphy' })).notes).toEqual([
    expect.stringContaining('name parts'),
  ]);
  const preferred = await update({ add: { emails: [{ value: 'b@example.org', preferred: true }] } });
  expect(preferred.notes).toEqual([expect.stringContaining('it is no longer preferred')]);
  expect(preferred.contact.emails).toEqual([
    { value: 'ada@example.org' },
    { value: 'b@example.org', preferred: true },
  ]);

  const created = await session.call('create_contact', {
    formatted_name: 'Ben Okafor',
    emails: [{ value: 'Ben <b@example.com>' }],
  });
  expect(created.contact.emails).toEqual([{ value: 'b@example.com' }]);
  expect(created.notes).toEqual([expect.stringContaining('same person')]);
  await session.call('create_group', { name: 'Family' });
  expect((await session.call('create_group', { name: 'family' })).notes).toEqual([
    expect.stringContaining('already'),
  ]);
});

test('an unknown argument is answered with those that belong there', async () => {
  const { session } = await open();
  expect(await session.fail('create_contact', { addresses: [{ city: 'Leeds' }] })).toContain(
    'Unknown argument "city" in addresses[0]; you may mean locality. Known there: street, locality, region,',
  );
});

test.each([
  ['CARDDAV_READONLY', 'CARDDAV_READ_ONLY'],
  ['CARDDAV_ADDRESS_BOOK', 'CARDDAV_ADDRESSBOOKS'],
  ['carddav_deny_tools', 'CARDDAV_DENY_TOOLS'],
])('%s stops start-up instead of leaving a protection off', async (slip, variable) => {
  const { status, stderr } = await runProgram(['--demo'], { [slip]: 'true' });
  expect(status).toBe(1);
  expect(stderr).toContain(`${variable} is not set, but a variable with nearly that name is`);
});
