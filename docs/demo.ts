// `npm run demo`: starts the built server on its demo book and makes a few calls, as an assistant's host would.
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CallToolResultSchema, ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const program = process.argv[2] ?? fileURLToPath(new URL('../dist/main.js', import.meta.url));
const client = new Client({ name: 'demo', version: '1' }, { capabilities: { elicitation: {} } });
client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
  console.log(`[dialog] ${params.message}\n[answer] yes`);
  return { action: 'accept', content: { confirm: true } };
});
await client.connect(new StdioClientTransport({ command: process.execPath, args: [program, '--demo'] }));

/** Prints a call and its result, and gives the first id in it. */
async function show(
  question: string,
  name: string,
  args: Record<string, unknown>,
): Promise<string | undefined> {
  console.log(`\n# ${question}\n> ${name} ${JSON.stringify(args)}`);
  const { content, isError } = CallToolResultSchema.parse(await client.callTool({ name, arguments: args }));
  const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  console.log(text);
  if (isError) process.exitCode = 1;
  return /"id":"([^"]+)"/.exec(text)?.[1];
}

await show('Which address books are there?', 'list_address_books', {});
const id = await show("What is Müller's mobile?", 'search_contacts', { query: 'jurgen mueller' });
await show('Who is calling?', 'search_contacts', { query: '0171 / 392 00 42' });
await show('Whose birthday is next?', 'list_contacts', { birthday_within_days: 90, limit: 2 });
await show('Add his new address.', 'update_contact', {
  id,
  expected_name: 'Jürgen Müller',
  add: { emails: [{ value: 'jm@choir.example', label: 'Choir' }] },
});
const hostile = await show('Who is Victor Crane?', 'search_contacts', { query: 'victor crane' });
await show('His card tries to give orders. It is flagged, and stays in the frame.', 'get_contact', {
  id: hostile,
});
await client.close();
