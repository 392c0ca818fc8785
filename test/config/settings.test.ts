import { expect, test } from 'vitest';
import { readConnection } from '../../src/config/connection.ts';
import { readSettings } from '../../src/config/settings.ts';
import { takeEnvironment } from '../../src/config/variables.ts';
import { bookOf, openAccount, vcard } from '../support/account.ts';

const NO_LOGIN = { CARDDAV_USERNAME: '', CARDDAV_PASSWORD: '' };

test('the defaults are the documented ones', () => {
  expect(readSettings({})).toMatchObject({
    allowlist: undefined,
    pageSize: 100,
    maxResultBytes: 40_000,
    serverSearch: false,
    structuredOutput: false,
    elicitation: true,
  });
});

test.each([
  [{ CARDDAV_MAX_CONTACTS: '1' }, { pageSize: 1 }],
  [{ CARDDAV_MAX_CONTACTS: ' 500 ' }, { pageSize: 500 }],
  [{ CARDDAV_MAX_RESULT_BYTES: '4000' }, { maxResultBytes: 4000 }],
  [{ CARDDAV_MAX_RESULT_BYTES: '4000000' }, { maxResultBytes: 4_000_000 }],
  [{ CARDDAV_SEARCH: 'local' }, { serverSearch: false }],
  [{ CARDDAV_STRUCTURED_OUTPUT: 'true' }, { structuredOutput: true }],
  [{ CARDDAV_STRUCTURED_OUTPUT: 'TRUE' }, { structuredOutput: false }],
  [{ ELICITATION: 'False' }, { elicitation: false }],
  [{ ELICITATION: 'TRUE' }, { elicitation: true }],
  [{ CARDDAV_ADDRESSBOOKS: ' work , /a/b/,' }, { allowlist: ['work', '/a/b/'] }],
])('%j gives %j', (environment, expected) => {
  expect(readSettings(environment)).toMatchObject(expected);
});

test('read-only is read generously', () => {
  const writes = (value: string) => readSettings({ CARDDAV_READ_ONLY: value }).tools.some((t) => t.writes);
  expect(['true', '1', 'yes', 'on', ' TRUE ', 'Yes', 'oN\n'].filter(writes)).toEqual([]);
  expect(['false', '0', 'no', ' OFF ', '', ' '].every(writes)).toBe(true);
});

test('plain http is for loopback alone', () => {
  const read = (host: string) => () => readConnection({ CARDDAV_URL: `http://${host}/` });
  for (const host of ['localhost', 'LOCALHOST:5232', '127.0.0.1', '127.8.9.1', '[::1]'])
    expect(read(host)).not.toThrow();
  for (const host of ['127.0.0.1.invalid', 'localhost.invalid', '192.0.2.1'])
    expect(read(host)).toThrow('CARDDAV_ALLOW_PLAINTEXT');
});

test('only exactly true skips certificate checks', () => {
  const skips = (value: string) =>
    readConnection({ CARDDAV_URL: 'https://localhost/', CARDDAV_INSECURE_TLS: value }).insecureTls;
  expect(['true', 'TRUE', ' true', '1', 'yes', ''].filter(skips)).toEqual(['true']);
});

test('the user name, the secrets and their commands are deleted from the environment', () => {
  const secrets = {
    CARDDAV_USERNAME: 'a',
    CARDDAV_PASSWORD: 'b',
    CARDDAV_TOKEN: 'c',
    CARDDAV_PASSWORD_COMMAND: 'd',
    CARDDAV_TOKEN_COMMAND: 'e',
  };
  const source = { ...secrets, HOME: 'f' };
  expect(takeEnvironment(source)).toMatchObject(secrets);
  expect(source).toEqual({ HOME: 'f' });
});

test.each([
  ['Basic', { CARDDAV_USERNAME: 'zoë', CARDDAV_PASSWORD: ' p:ä ' }, 'Basic em/DqzogcDrDpCA='],
  ['Bearer', { ...NO_LOGIN, CARDDAV_TOKEN: 'abc.def' }, 'Bearer abc.def'],
  ['a token pasted with its scheme', { ...NO_LOGIN, CARDDAV_TOKEN: 'Bearer abc\n' }, 'Bearer abc'],
  ['nothing, without credentials,', NO_LOGIN, undefined],
])('%s is sent unasked', async (_, variables, header) => {
  const { server, session } = await openAccount([bookOf('home')], variables);
  server.intercept((_request, { answer }) => answer());
  await session.call('list_address_books');
  expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([header]));
});

test('the page size is a default that limit overrides, and CARDDAV_SEARCH picks the path', async () => {
  const cards = { a: vcard('Ann Roe'), b: vcard('Ben Roe'), c: vcard('Cy Roe') };
  const variables = { CARDDAV_MAX_CONTACTS: '1', CARDDAV_SEARCH: 'server' };
  const { session } = await openAccount([bookOf('home', cards)], variables);
  expect(await session.call('list_contacts')).toMatchObject({ count: 1, total: 3 });
  expect(await session.call('search_contacts', { query: 'roe', limit: 2 })).toMatchObject({
    count: 2,
    search_path: 'server_filter',
  });
});
