import { expect, test, vi } from 'vitest';
import { open } from './rig.ts';

test('CARDDAV_DEBUG prints a line for each request, with no path, secret or card text', async (context) => {
  const { server, session, book } = await open(context, { variables: { CARDDAV_DEBUG: 'true' } });
  await session.call('get_contact', { id: await session.idOf('Ada') });
  const lines = () => session.stderr().match(/^carddav-mcp: debug: [A-Z]+ \d{3}, [\d,]+ ms, [\d,]+ bytes$/gm);
  await vi.waitFor(() => expect(lines()).toHaveLength(server.requests.length));
  expect(session.stderr()).toMatch(new RegExp(`GET 200, .* ${book.get('0.vcf')?.bytes.length} bytes`));
  expect(session.stderr()).not.toMatch(/Ada|vcf|\/dav|memory-password|Basic/);
});
