import { request } from 'node:https';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { available } from '../servers/installed.ts';
import { type RunningNginx, startNginx } from '../servers/launch.ts';
import { SERVERS } from '../servers/table.ts';
import { vcard } from '../support/account.ts';
import type { Session } from '../support/client.ts';
import { RICH } from './cards.ts';
import { namesOf, onlyCard, type Rig, useServer } from './rig.ts';

const HENRIKE = 'Henrike Saltmarsh';

function only(wanted: string) {
  return SERVERS.filter(({ name }) => name === wanted);
}

async function expectWritesToWork(session: Session, { fill, home, away }: Rig) {
  await fill({ 'ü @+.vcf': RICH });
  const id = await session.idOf(HENRIKE);
  await session.call('update_contact', { id, title: 'Captain' });
  await session.call('move_contact', { id, destination: 'away', expected_name: HENRIKE });
  expect(await onlyCard(away)).toContain('TITLE:Captain');
  await session.call('create_contact', { address_book: 'home', given_name: 'Ada' });
  expect(await onlyCard(home)).toContain('FN:Ada');
}

for (const server of only('sabre')) {
  describe.runIf(available(server.name))("sabre/dav's Digest backend", () => {
    const rig = useServer(server, { digest: true });

    test('reads and writes work', async () => {
      await expectWritesToWork(rig().session, rig());
      expect((await rig().session.call('get_server_info')).sign_in).toBe('digest');
    });

    test('concurrent first calls all succeed', async () => {
      const { fill, open, idOf, home } = rig();
      await fill({ 'ada.vcf': vcard('Ada Lovelace') });
      const [id, session] = [await idOf('Ada Lovelace'), await open()];
      const results = await Promise.all(
        Array.from({ length: 20 }, (_, at) =>
          at % 4 === 0
            ? session.call('create_contact', { address_book: 'home', given_name: `Twin ${at}` })
            : session.call('get_contact', { id }),
        ),
      );
      expect(
        namesOf(results.map(({ contact }) => contact)).filter((name) => name === 'Ada Lovelace'),
      ).toHaveLength(15);
      expect(await home.names()).toHaveLength(6);
    });

    test('a wrong password is named as the cause', async () => {
      const session = await rig().open({ CARDDAV_PASSWORD: 'not-the-one' });
      expect(await session.fail('list_contacts')).toMatch(/CARDDAV_PASSWORD/);
    });
  });
}

for (const server of only('radicale')) {
  describe.runIf(available(server.name) && available('nginx'))(
    'nginx with gzip and a self-signed certificate',
    () => {
      const rig = useServer(server);
      let nginx: RunningNginx;
      const open = (variables = {}) => rig().open({ CARDDAV_URL: nginx.url, ...variables });
      beforeAll(async () => {
        nginx = await startNginx(rig().running);
      });
      afterAll(() => nginx.stop());

      test('weakens the ETag of a card that it compresses', async () => {
        const { fill, home, running } = rig();
        await fill({ 'rich.vcf': RICH });
        const options = {
          ca: await readFile(nginx.certificatePath),
          auth: `${running.username}:${running.password}`,
          headers: { 'accept-encoding': 'gzip' },
          agent: false,
        };
        const reply = await new Promise<IncomingMessage>((resolve, reject) => {
          request(new URL(`${home.path}rich.vcf`, nginx.url), options, resolve)
            .on('error', reject)
            .end();
        });
        expect(reply.resume().headers.etag).toMatch(/^W\//);
      });

      test.for([
        ['by default', {}],
        ['under NODE_TLS_REJECT_UNAUTHORIZED=0', { NODE_TLS_REJECT_UNAUTHORIZED: '0' }],
      ] as const)('the certificate is refused %s', async ([, variables]) => {
        const text = await (await open(variables)).fail('list_address_books');
        expect(text).toMatch(/not trusted.*NODE_EXTRA_CA_CERTS.*CARDDAV_INSECURE_TLS/);
      });

      test('edits work under CARDDAV_INSECURE_TLS', async () => {
        await expectWritesToWork(await open({ CARDDAV_INSECURE_TLS: 'true' }), rig());
      });

      test('edits work under NODE_EXTRA_CA_CERTS', async () => {
        await expectWritesToWork(await open({ NODE_EXTRA_CA_CERTS: nginx.certificatePath }), rig());
      });
    },
  );
}
