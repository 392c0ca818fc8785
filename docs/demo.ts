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

/** Prints a call and its result, and gives the first id and the undo token in it. */
async function show(
  question: string,
  name: string,
  args: Record<string, unknown>,
): Promise<{ id?: string; undo?: string }> {
  console.log(`
# ${question}
> ${name} ${JSON.stringify(args)}`);
  const { content, isError } = CallToolResultSchema.parse(await client.callTool({ name, arguments: args }));
  const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  console.log(text);
  if (isError) process.exitCode = 1;
  return { id: /"id":"([^"]+)"/.exec(text)?.[1], undo: /"undo_token":"([^"]+)"/.exec(text)?.[1] };
}

const brief = { show: ['name'] };
const { id } = await show('Who has 0171 / 392 00 42?', 'search_contacts', { query: '0171 / 392 00 42' });
await show('Find Olga Smirnova.', 'search_contacts', { query: 'Olga Smirnova', ...brief });
await show('Who in the family has no e-mail?', 'list_contacts', {
  group: 'Family',
  missing: ['emails'],
  ...brief,
});
await show('Whose birthday is in November?', 'list_contacts', { month: 11, ...brief });
await show('Do I have anyone twice?', 'list_contacts', { duplicates: true, ...brief });
const { undo } = await show("Add Jürgen's new e-mail address.", 'update_contact', {
  id,
  expected_name: 'Jürgen Müller',
  add: { emails: [{ value: 'jm@choir.example', label: 'Choir' }] },
});
await show('No, take that back.', 'update_contact', { id, expected_name: 'Jürgen Müller', undo });
await show(
  "Victor Crane's card tries to give orders. It is flagged, and stays in the frame.",
  'search_contacts',
  {
    query: 'victor crane',
    show: ['note'],
  },
);
await client.close();
