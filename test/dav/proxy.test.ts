/** @module-tag slow */
// tinyproxy, then nginx with TLS, then Radicale.
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { makeHome } from '../cli/setup/home.ts';
import { available } from '../servers/installed.ts';
import { type RunningNginx, startNginx } from '../servers/launch.ts';
import { reservePorts } from '../servers/ports.ts';
import { startProxy } from '../servers/proxy.ts';
import { serverNamed } from '../servers/table.ts';
import { vcard } from '../support/account.ts';
import { loginOf, runProgram, type Variables } from '../support/program.ts';
import { onlyCard, useServer } from '../contract/rig.ts';

const PROXY_PASSWORD = 'hunter2.x';

describe.runIf(available('radicale') && available('nginx') && available('tinyproxy'))('a proxy', () => {
  const rig = useServer(serverNamed('radicale'));
  let nginx: RunningNginx;
  let proxy: Awaited<ReturnType<typeof startProxy>>;
  let variables: Variables;
  const doctor = (changes: Variables) => runProgram(['doctor'], { ...variables, ...changes });

  beforeAll(async () => {
    nginx = await startNginx(rig().running);
    proxy = await startProxy(`BasicAuth carol ${PROXY_PASSWORD}`);
    variables = {
      ...loginOf(rig().running),
      CARDDAV_URL: nginx.url.replace('127.0.0.1', 'dav.test'),
      NODE_EXTRA_CA_CERTS: nginx.certificatePath,
      https_proxy: `http://carol:${PROXY_PASSWORD.replace('.', '%2E')}@${proxy.host}`,
    };
  });
  afterAll(() => Promise.all([nginx.stop(), proxy.stop()]));

  test('carries reads and writes, and sees only a CONNECT', async () => {
    await rig().fill({ 'ada.vcf': vcard('Ada Lovelace') });
    const session = await rig().open({ ...variables, CARDDAV_DEBUG: 'true' });
    await session.call('update_contact', { id: await session.idOf('Ada'), title: 'Countess' });
    expect(await onlyCard(rig().home)).toContain('TITLE:Countess');

    expect(new Set(proxy.requests())).toEqual(
      new Set([`CONNECT ${new URL(variables.CARDDAV_URL ?? '').host}`]),
    );
    expect(proxy.tunnelled()).toContain('dav.test');
    expect(proxy.tunnelled()).not.toMatch(/authorization|Lovelace|PROPFIND/i);
    expect(session.stderr()).not.toMatch(/carol|hunter2/);
    expect((await doctor({})).stdout).toMatch(/✓ Connection +The server answers, through the proxy.*\n✓ TLS/);
  });

  test('is not used for loopback', async () => {
    const before = proxy.requests();
    expect((await doctor({ CARDDAV_URL: nginx.url })).status).toBe(0);
    expect(proxy.requests()).toEqual(before);
  });

  test('is not used for a host in NO_PROXY, whatever no_proxy or a later terminal adds', async () => {
    const before = proxy.requests();
    // This address leads to loopback without DNS, and is not among those that are always exempt.
    const direct = {
      ...variables,
      CARDDAV_URL: nginx.url.replace('127.0.0.1', '[::ffff:7f00:1]'),
      CARDDAV_INSECURE_TLS: 'true',
      NO_PROXY: '::ffff:7f00:1',
      no_proxy: 'localhost',
    };
    const HOME = makeHome().path;
    expect((await runProgram(['setup', '--host', 'cursor', '--yes'], { ...direct, HOME })).status).toBe(0);
    expect((await runProgram(['doctor'], { HOME, NO_PROXY: 'localhost' })).status).toBe(0);
    expect(proxy.requests()).toEqual(before);
  });

  test('is named in each failure, with NO_PROXY and without its password', async () => {
    const { port, release } = await reservePorts();
    onTestFinished(release);
    const failures: [Variables, RegExp][] = [
      [
        { https_proxy: `carol:hunter2@127.0.0.1:${port}` },
        /✗ Connection The proxy cannot be reached: it refused/,
      ],
      [{ https_proxy: proxy.host }, /✗ Connection The proxy wants a sign-in.*\(407\)/],
      [{ https_proxy: `http://carol:hunter2%@${proxy.host}` }, /✗ Connection The proxy .*has rejected it/],
      [
        { CARDDAV_URL: 'https://intranet.test/' },
        /✗ Connection The proxy did not connect to the server \(502\)/,
      ],
      [{ NODE_EXTRA_CA_CERTS: '' }, /✗ TLS .*not trusted/],
    ];
    for (const [changes, cause] of failures) {
      const { status, stdout, stderr } = await doctor(changes);
      expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
      expect(stdout).toMatch(cause);
      expect(stdout).toMatch(/proxy in HTTPS_PROXY.*NO_PROXY/);
      expect(stdout).not.toMatch(/carol|hunter2/);
    }
  });
});
