/** @module-tag slow */
// A proxy with a password, then nginx with a private CA and a demand for a client certificate, then Radicale.
import { describe, expect, it, onTestFinished } from 'vitest';
import { useServer } from '../../contract/rig.ts';
import { available } from '../../servers/installed.ts';
import { startNginx } from '../../servers/launch.ts';
import { startProxy } from '../../servers/proxy.ts';
import { serverNamed } from '../../servers/table.ts';
import { vcard } from '../../support/account.ts';
import { useCertificates } from '../../support/certificates.ts';
import { loginOf, runProgram } from '../../support/program.ts';
import { callThrough, FILES, makeHome } from './home.ts';

describe.runIf(available('radicale') && available('nginx') && available('tinyproxy'))('after setup', () => {
  const rig = useServer(serverNamed('radicale'));
  const makeCertificate = useCertificates();

  it("the host's server and a plain export both get through", async () => {
    await rig().fill({ 'ada.vcf': vcard('Ada Lovelace') });
    const { cert, key } = makeCertificate('ours');
    const nginx = await startNginx(rig().running, `ssl_verify_client on; ssl_client_certificate ${cert};`);
    onTestFinished(() => nginx.stop());
    const proxy = await startProxy('BasicAuth carol hunter2');
    onTestFinished(() => proxy.stop());
    const home = makeHome();
    const setup = await runProgram(['setup', '--host', 'cursor', '--yes'], {
      HOME: home.path,
      ...loginOf(rig().running),
      CARDDAV_URL: nginx.url.replace('127.0.0.1', 'dav.test'),
      CARDDAV_CLIENT_CERT: cert,
      CARDDAV_CLIENT_KEY: key,
      NODE_EXTRA_CA_CERTS: nginx.certificatePath,
      https_proxy: `http://carol:hunter2@${proxy.host}`,
    });
    expect(setup.status, setup.stdout).toBe(0);
    expect(home.read(FILES.cursor[0])).not.toContain('hunter2');

    expect(await callThrough(home.launchOf('cursor'), 'search_contacts', { query: 'ada' })).toContain(
      'Ada Lovelace',
    );
    expect((await runProgram(['export'], { HOME: home.path })).stdout).toContain('FN:Ada Lovelace');
  });
});
