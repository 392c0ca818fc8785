// Every other test uses the SDK's 1.x client.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { bookOf, openAccount, openServer, vcard } from '../support/account.ts';
import { loginOf, PROGRAM } from '../support/program.ts';

it('the 1.x client completes a guarded write', async () => {
  const book = bookOf('personal', { 'ada.vcf': vcard('Ada Lovelace') });
  const { session } = await openAccount([book]);
  await session.call('update_contact', { id: await session.idOf('ada'), title: 'Analyst' });
  expect(session.questions).toHaveLength(1);
  expect(String(book.get('ada.vcf')?.bytes)).toContain('TITLE:Analyst');
});

it.each([
  ['auto', 'false'],
  ['auto', 'true'],
  ['legacy', 'false'],
] as const)(
  'the 2.x client completes a guarded write (negotiation %s, structured %s)',
  async (mode, structured) => {
    const book = bookOf('personal', { 'ada.vcf': vcard('Ada Lovelace') });
    const server = await openServer([book]);
    const client = new Client(
      { name: 'test', version: '0' },
      { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode } },
    );
    const questions: string[] = [];
    client.setRequestHandler('elicitation/create', ({ params }) => {
      questions.push(params.message);
      return { action: 'accept', content: { confirm: true } };
    });
    const env = { ...loginOf(server), CARDDAV_STRUCTURED_OUTPUT: structured };
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [PROGRAM], env }));
    onTestFinished(() => client.close());

    await client.listTools();
    const found = await client.callTool({ name: 'search_contacts', arguments: { query: 'ada' } });
    const id = /id\\":\\"([\w-]+)/.exec(JSON.stringify(found.content))?.[1];
    const updated = await client.callTool({ name: 'update_contact', arguments: { id, title: 'Analyst' } });
    expect(updated.isError).toBeFalsy();
    expect(questions).toEqual([expect.stringContaining('Update one contact')]);
    expect(String(book.get('ada.vcf')?.bytes)).toContain('TITLE:Analyst');
  },
);
