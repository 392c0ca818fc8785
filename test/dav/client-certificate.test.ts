/** @module-tag slow */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { available } from '../servers/installed.ts';
import { startNginx } from '../servers/launch.ts';
import { serverNamed } from '../servers/table.ts';
import { useCertificates } from '../support/certificates.ts';
import { loginOf, runProgram, type Variables } from '../support/program.ts';
import { onlyCard, useServer } from '../contract/rig.ts';

const MISSING = /demands? a client certificate.*CARDDAV_CLIENT_CERT/;
const REFUSED = /refused the client certificate in CARDDAV_CLIENT_CERT/;

describe.runIf(available('radicale') && available('nginx')).each(['TLSv1.2', 'TLSv1.3'] as const)(
  'a server that demands a client certificate, under %s',
  (version) => {
    const rig = useServer(serverNamed('radicale'));
    const makeCertificate = useCertificates();
    let ours: ReturnType<typeof makeCertificate>, stranger: typeof ours, site: typeof ours;
    beforeAll(() => {
      [ours, stranger, site] = [
        makeCertificate('ours'),
        makeCertificate('stranger'),
        makeCertificate('site'),
      ];
    });

    /** The line of the step that fails, without a certificate and with one that the server does not know. */
    async function failingSteps(variables: Variables) {
      const steps = [];
      for (const CARDDAV_CLIENT_CERT of ['', stranger.both]) {
        const all = { ...loginOf(rig().running), ...variables, CARDDAV_CLIENT_CERT };
        const { stdout } = await runProgram(['doctor'], all);
        expect(stdout).not.toContain('CARDDAV_INSECURE_TLS');
        steps.push(/^✗.*/m.exec(stdout)?.[0]);
      }
      expect(steps).toEqual([expect.stringMatching(MISSING), expect.stringMatching(REFUSED)]);
      return steps.map((line) => line?.split(' ')[1]);
    }

    test('nginx lets ours read and write, and its refusals are named', async () => {
      const directives = `ssl_protocols ${version}; ssl_verify_client on; ssl_client_certificate ${ours.cert};`;
      const nginx = await startNginx(rig().running, directives);
      onTestFinished(() => nginx.stop());
      const variables = { CARDDAV_URL: nginx.url, NODE_EXTRA_CA_CERTS: nginx.certificatePath };
      const files: Variables =
        version === 'TLSv1.2'
          ? { CARDDAV_CLIENT_CERT: ours.cert, CARDDAV_CLIENT_KEY: ours.key }
          : { CARDDAV_CLIENT_CERT: ours.both };

      const session = await rig().open({ ...variables, ...files });
      await session.call('create_contact', { address_book: 'home', given_name: 'Ada' });
      expect(await onlyCard(rig().home)).toContain('FN:Ada');
      expect(await failingSteps(variables)).toEqual(['TLS', 'TLS']);
    });

    test("OpenSSL's alerts are named", async () => {
      const options = `s_server -accept 127.0.0.1:0 -www -Verify 1 -verify_return_error -max_protocol ${version}`;
      const openssl = spawn('openssl', [...options.split(' '), '-cert', site.both, '-CAfile', ours.cert]);
      onTestFinished(() => void openssl.kill());
      let output = '';
      openssl.stdout.on('data', (text) => (output += text));
      await expect.poll(() => output, { timeout: 30_000 }).toMatch(/ACCEPT \S+\n/);
      const CARDDAV_URL = `https://${/ACCEPT (\S+)/.exec(output)?.[1]}/`;
      await failingSteps({ CARDDAV_URL, NODE_EXTRA_CA_CERTS: site.cert });
    });

    test("Node's hanging up without an alert is named", async () => {
      const [pem, ca] = [readFileSync(site.both), readFileSync(ours.cert)];
      const node = createServer({ cert: pem, key: pem, ca, requestCert: true, maxVersion: version });
      await once(node.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => void node.close());
      const CARDDAV_URL = `https://127.0.0.1:${Object(node.address()).port}/`;
      await failingSteps({ CARDDAV_URL, NODE_EXTRA_CA_CERTS: site.cert });
    });
  },
);

describe.runIf(available('nginx'))('a proxy that speaks TLS', () => {
  const makeCertificate = useCertificates();

  test('is not shown the client certificate, and is checked in spite of CARDDAV_INSECURE_TLS', async () => {
    const [ours, site] = [makeCertificate('ours'), makeCertificate('site')];
    const pem = readFileSync(site.both);
    const shown: unknown[] = [];
    const proxy = createServer({ cert: pem, key: pem, requestCert: true, rejectUnauthorized: false });
    proxy.on('connect', (_, socket) => {
      shown.push(Object(socket).getPeerCertificate());
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const variables = {
      CARDDAV_URL: 'https://dav.test/',
      CARDDAV_CLIENT_CERT: ours.both,
      CARDDAV_INSECURE_TLS: 'true',
      HTTPS_PROXY: `https://127.0.0.1:${Object(proxy.address()).port}`,
    };

    expect((await runProgram(['doctor'], variables)).stdout).toMatch(/✗ TLS .*not trusted.*HTTPS_PROXY/);
    const { stdout } = await runProgram(['doctor'], { ...variables, NODE_EXTRA_CA_CERTS: site.cert });
    expect(stdout).toContain('The proxy did not connect to the server (403)');
    expect(shown).toEqual([{}]);
  });
});
