import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { inflateSync } from 'node:zlib';
import ICAL from 'ical.js';
import { createDAVClient } from 'tsdav';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type DemoServer, startDemoServer } from '../../../src/demo/start.ts';

let demo: DemoServer;
let bookNames: unknown[];
let cards: ICAL.Component[];

const values = (name: string) =>
  cards.flatMap((card) => card.getAllProperties(name)).map((property) => String(property.jCal[3]));

beforeAll(async () => {
  demo = await startDemoServer();
  const client = await createDAVClient({
    serverUrl: new URL(demo.url).origin,
    credentials: { username: demo.username, password: demo.password },
    authMethod: 'Basic',
    defaultAccountType: 'carddav',
  });
  const books = await client.fetchAddressBooks();
  const fetched = await Promise.all(books.map((addressBook) => client.fetchVCards({ addressBook })));
  bookNames = books.map((book) => book.displayName);
  cards = fetched.flat().map(({ data }) => ICAL.Component.fromString(data));
});
afterAll(() => demo.close());

test('an independent client discovers both books and reads every card', () => {
  expect(bookNames).toEqual(['Personal', 'Work']);
  expect(new Set(values('uid')).size).toBe(31);
  expect(values('fn')).toEqual(expect.arrayContaining(['Jürgen Müller', '山田 花子']));
});

test('every group member is a sample person, but for one e-mail address', () => {
  const uids = values('uid').map((uid) => uid.replace('urn:uuid:', ''));
  const members = [...values('member'), ...values('x-addressbookserver-member')];
  expect(members).toHaveLength(7);
  expect(members.filter((member) => !uids.includes(member.replace('urn:uuid:', '')))).toEqual([
    'mailto:press@agency.example',
  ]);
});

test('every month has a birthday', () => {
  expect(new Set(values('bday').map((day) => day.slice(-5, -3))).size).toBe(12);
});

test('every e-mail address is on a reserved domain', () => {
  const domains = new Set(values('email').map((address) => address.replace(/.*[@.](?=example)/, '')));
  expect(domains).toEqual(new Set(['example', 'example.com', 'example.net', 'example.org']));
});

test('the photo is a whole PNG of 48 by 48 pixels', () => {
  const png = Buffer.from(values('photo').join(), 'base64');
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(inflateSync(png.subarray(png.indexOf('IDAT') + 4))).toHaveLength(48 * (1 + 48));
});

test('no password, and the password of another demo, are refused', async () => {
  const other = await startDemoServer();
  await other.close();
  const authorization = `Basic ${btoa(`${other.username}:${other.password}`)}`;
  for (const headers of [new Headers(), new Headers({ authorization })]) {
    const response = await fetch(demo.url, { method: 'OPTIONS', headers });
    expect(response.status).toBe(401);
    expect(response.headers.get('www-authenticate')).toMatch(/^Basic /);
  }
});

test('the process ends by itself while the server listens and a connection is open', async () => {
  const script = `
    import { Agent, get } from 'node:http';
    import { startDemoServer } from '${new URL('../../../src/demo/start.ts', import.meta.url).href}';
    const agent = new Agent({ keepAlive: true });
    get((await startDemoServer()).url, { agent }, (reply) => console.log(String(reply.resume().statusCode)));`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 50_000 });
  expect(stdout).toBe('401\n');
});
