import { afterAll, expect, test } from 'vitest';
import { startMemoryServer } from '../servers/memory.ts';
import { runProgram, type Variables } from '../support/program.ts';

const SECRET = 'hunter2x';
const server = await startMemoryServer([]);
const { host, port } = new URL(server.url);
afterAll(() => server.stop());

const LOGIN = { CARDDAV_USERNAME: `${SECRET}user`, CARDDAV_PASSWORD: SECRET };
/** The test's own server, under a name that does not count as loopback. */
const PLAINTEXT = { CARDDAV_URL: `http://[::ffff:127.0.0.1]:${port}/${SECRET}/` };
const READ_ONLY = { CARDDAV_READ_ONLY: 'true' };

const REFUSALS: [string, Variables, RegExp][] = [
  ['an empty URL', { CARDDAV_URL: ' ' }, /CARDDAV_URL is not set.*--demo/],
  ['a password in place of the URL', { CARDDAV_URL: SECRET }, /CARDDAV_URL.*https:/],
  ['a malformed URL', { CARDDAV_URL: `https://[${SECRET}` }, /CARDDAV_URL.*https:/],
  ['another scheme', { CARDDAV_URL: `ftp://${host}/${SECRET}` }, /CARDDAV_URL.*http\(s\)/],
  ['a URL with a password', { CARDDAV_URL: `http://u:${SECRET}@${host}/` }, /CARDDAV_URL.*CARDDAV_PASSWORD/],
  ['a URL with a user', { CARDDAV_URL: `http://${SECRET}@${host}/` }, /CARDDAV_URL.*CARDDAV_USERNAME/],
  ['a query', { CARDDAV_URL: `${server.url}?key=${SECRET}` }, /CARDDAV_URL.*query/],
  ['an empty query', { CARDDAV_URL: `${server.url}?` }, /CARDDAV_URL.*query/],
  ['a fragment', { CARDDAV_URL: `${server.url}#${SECRET}` }, /CARDDAV_URL.*fragment/],
  ['plain http', PLAINTEXT, /CARDDAV_URL.*CARDDAV_ALLOW_PLAINTEXT=true/],
  ['plain http with TRUE', { ...PLAINTEXT, CARDDAV_ALLOW_PLAINTEXT: 'TRUE' }, /CARDDAV_ALLOW_PLAINTEXT=true/],
  ['a user name alone', { CARDDAV_USERNAME: SECRET }, /CARDDAV_USERNAME.*CARDDAV_PASSWORD/],
  ['a password alone', { CARDDAV_PASSWORD: SECRET }, /CARDDAV_USERNAME is not set/],
  ['a password command alone', { CARDDAV_PASSWORD_COMMAND: `echo ${SECRET}` }, /CARDDAV_USERNAME is not set/],
  ['user:password as the user', { ...LOGIN, CARDDAV_USERNAME: `u:${SECRET}` }, /CARDDAV_USERNAME.*colon/],
  ['a token and a user', { CARDDAV_TOKEN: SECRET, CARDDAV_USERNAME: SECRET }, /CARDDAV_TOKEN.*USERNAME/],
  ['a token and a password', { CARDDAV_TOKEN: SECRET, CARDDAV_PASSWORD: SECRET }, /CARDDAV_TOKEN.*PASSWORD/],
  ['a token command and a login', { ...LOGIN, CARDDAV_TOKEN_COMMAND: SECRET }, /TOKEN_COMMAND.*USERNAME/],
  ['a token with a line break', { CARDDAV_TOKEN: `${SECRET}\nX: y` }, /CARDDAV_TOKEN.*alone/],
  ['both password forms', { ...LOGIN, CARDDAV_PASSWORD_COMMAND: SECRET }, /PASSWORD and .*PASSWORD_COMMAND/],
  ['both token forms', { CARDDAV_TOKEN: SECRET, CARDDAV_TOKEN_COMMAND: SECRET }, /TOKEN and .*TOKEN_COMMAND/],
  ['an unclear read-only', { CARDDAV_READ_ONLY: SECRET }, /CARDDAV_READ_ONLY.*true or false/],
  ['an empty allowlist', { CARDDAV_ADDRESSBOOKS: '' }, /CARDDAV_ADDRESSBOOKS.*empty/],
  ['an allowlist of commas', { CARDDAV_ADDRESSBOOKS: ' , ' }, /CARDDAV_ADDRESSBOOKS.*empty/],
  ['an empty tool list', { CARDDAV_ALLOW_TOOLS: '' }, /CARDDAV_ALLOW_TOOLS.*empty/],
  ['a leading *', { CARDDAV_ALLOW_TOOLS: `*${SECRET}` }, /CARDDAV_ALLOW_TOOLS.*\*/],
  ['two *', { CARDDAV_DENY_TOOLS: 'list_**' }, /CARDDAV_DENY_TOOLS.*\*/],
  ['an unknown allowed tool', { CARDDAV_ALLOW_TOOLS: `get_contact,${SECRET}` }, /ALLOW_TOOLS.*delete_group/],
  ['an unknown denied prefix', { CARDDAV_DENY_TOOLS: `${SECRET}*` }, /DENY_TOOLS.*list_address_books/],
  ['denying every tool', { CARDDAV_DENY_TOOLS: '*' }, /CARDDAV_DENY_TOOLS.*no tool/],
  ['denying all that is allowed', { CARDDAV_ALLOW_TOOLS: 'get_*', CARDDAV_DENY_TOOLS: 'get_*' }, /no tool/],
  [
    'allowing write tools under read-only',
    { ...READ_ONLY, CARDDAV_ALLOW_TOOLS: 'get_contact,delete_*' },
    /CARDDAV_ALLOW_TOOLS.*read-only.*suppresses/,
  ],
  ...['0', '501', '1.5', '1e2', SECRET].map((value): [string, Variables, RegExp] => [
    `a page size of ${value}`,
    { CARDDAV_MAX_CONTACTS: value },
    /CARDDAV_MAX_CONTACTS.*1 to 500/,
  ]),
  ...['3999', '4000001', '40kb'].map((value): [string, Variables, RegExp] => [
    `a ceiling of ${value}`,
    { CARDDAV_MAX_RESULT_BYTES: value },
    /CARDDAV_MAX_RESULT_BYTES.*4,000 to 4,000,000/,
  ]),
  ['an unknown search path', { CARDDAV_SEARCH: SECRET }, /CARDDAV_SEARCH.*local or server/],
  ['an unclear ELICITATION', { ELICITATION: SECRET }, /ELICITATION.*true or false/],
  ['ELICITATION=0', { ELICITATION: '0' }, /ELICITATION.*true or false/],
];

test.concurrent.each(REFUSALS)(
  'start-up refuses %s in one line that names the variable and repeats no value',
  async (_, variables, message) => {
    const { status, stdout, stderr } = await runProgram([], { CARDDAV_URL: server.url, ...variables });
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(/^carddav-mcp: .*\n$/);
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain(SECRET);
    expect(server.requests).toEqual([]);
  },
);

test('start-up refuses a missing URL, which --demo does not need', async () => {
  expect(await runProgram([])).toMatchObject({ status: 1, stderr: expect.stringContaining('CARDDAV_URL') });
  const ignored = { CARDDAV_URL: SECRET, CARDDAV_PASSWORD: SECRET };
  expect(await runProgram(['--demo'], ignored)).toMatchObject({ status: 0, stderr: '' });
});

test('plain http starts when CARDDAV_ALLOW_PLAINTEXT is exactly true', async () => {
  const variables = { ...PLAINTEXT, CARDDAV_ALLOW_PLAINTEXT: 'true' };
  expect(await runProgram([], variables)).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['CARDDAV_READONLY', 'CARDDAV_READ_ONLY'],
  ['carddav-read-only', 'CARDDAV_READ_ONLY'],
  ['CARDDAV_READ_ONYL', 'CARDDAV_READ_ONLY'],
  ['CARDAV_READ_ONLY', 'CARDDAV_READ_ONLY'],
  ['CARDDAV_ADRESS_BOOKS', 'CARDDAV_ADDRESSBOOKS'],
  ['CARDDAV_ADDRESSBOOK', 'CARDDAV_ADDRESSBOOKS'],
  ['CARDDAV_ALLOWED_TOOLS', 'CARDDAV_ALLOW_TOOLS'],
  ['CARDDAV_DENIED_TOOLS', 'CARDDAV_DENY_TOOLS'],
])('%s does not leave %s off without a word', async (slip, meant) => {
  expect(await runProgram(['--demo'], { [slip]: 'true' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${meant} is not set`),
  });
});

test("another program's variables are no slip", async () => {
  const others = { CALDAV_READ_ONLY: 'true', CALDAV_ALLOW_TOOLS: 'x', CARDDAV_USER: 'you', READ_ONLY: '1' };
  expect(await runProgram(['--demo'], others)).toMatchObject({ status: 0, stderr: '' });
});
