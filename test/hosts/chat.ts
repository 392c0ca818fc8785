// One chat: a real host that `setup` configured, a scripted model and Radicale. It prints a `Chat` as JSON.
// Usage, in a network namespace of its own: chat.ts SCENARIO_JSON
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { openTerminal } from '../cli/setup/terminal.ts';
import { startServer } from '../servers/launch.ts';
import { SERVERS } from '../servers/table.ts';
import { loginOf, runProgram, type Variables } from '../support/program.ts';
import { type Script, startModel } from './model.ts';
import { commandOf, HOSTS } from './table.ts';

export type StepName = 'search' | 'photo' | 'update' | 'undo update' | 'delete' | 'undo delete';

export interface Scenario {
  host: string;
  /** An empty folder. */
  home: string;
  steps: StepName[];
  /** Whether somebody sits at a terminal and says yes. */
  attended?: boolean;
  flags?: string[];
  /** For `setup`, besides the sign-in. */
  settings?: Variables;
  /** For the host. */
  variables?: Variables;
}

export interface Chat {
  original: string;
  /** What the model was told, the card on the server afterwards, and how often the person was asked. */
  steps: Partial<Record<StepName, { result: string; card?: string; questions: number }>>;
  /** The steps that the model began. A host may end the chat before it gives a result. */
  begun: StepName[];
  card?: string;
  output: string;
}

const CHAT_MS = 200_000;
const PROMPT = 'Tidy up my contacts.';
const NAME = 'Jürgen Müller';
const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const LINES = [
  'VERSION:3.0',
  'UID:jm',
  `FN:${NAME}`,
  'N:Müller;Jürgen;;;',
  'TITLE:Clerk',
  `PHOTO;ENCODING=b;TYPE=PNG:${PNG}`,
];

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'A real host must have no network but loopback.');
const scenario: Scenario = JSON.parse(process.argv[2] ?? '');
const host = HOSTS.find(({ name }) => name === scenario.host) ?? assert.fail('No such host');
const server = await startServer(SERVERS.find(({ name }) => name === 'radicale') ?? assert.fail());
const book = await server.createBook('our$people');
await book.put('jm.vcf', ['BEGIN:VCARD', ...LINES, 'END:VCARD', ''].join('\r\n'));
const storedCard = async () => (await book.get('jm.vcf'))?.text;
const chat: Chat = { original: (await storedCard()) ?? '', steps: {}, begun: [], output: '' };
let questions = 0;
const isOver = () => scenario.steps.every((step) => step in chat.steps);

async function* script(): Script {
  const valueIn = (step: StepName, key: string) =>
    new RegExp(`\\b${key}\\W+([\\w-]+)`).exec(chat.steps[step]?.result ?? '')?.[1];
  for (const step of scenario.steps) {
    const id = valueIn('search', 'id');
    const call = {
      search: { tool: 'search_contacts', args: { query: 'muller' } },
      photo: { tool: 'get_contact_photo', args: { id } },
      update: { tool: 'update_contact', args: { id, title: 'Chief' } },
      'undo update': { tool: 'update_contact', args: { id, undo: valueIn('update', 'undo_token') } },
      delete: { tool: 'delete_contact', args: { id, expected_name: NAME } },
      'undo delete': { tool: 'create_contact', args: { undo: valueIn('delete', 'undo_token') } },
    }[step];
    chat.begun.push(step);
    questions = 0;
    let result = yield call;
    // This model redeems a token without asking anybody.
    const confirm_token = /confirm_token=\W+([\w-]+)/.exec(result)?.[1];
    if (confirm_token) result = yield { ...call, args: { ...call.args, confirm_token } };
    chat.steps[step] = { result, card: await storedCard(), questions };
  }
}

async function runUnattended(env: Variables, cwd: string) {
  const args = [...host.unattended, PROMPT, ...(scenario.flags ?? [])];
  const child = spawn(commandOf(host), args, {
    env,
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: CHAT_MS,
  });
  return (await Promise.all([text(child.stdout), text(child.stderr)])).join('');
}

async function runAttended(env: Variables, cwd: string) {
  const terminal = await openTerminal([commandOf(host), ...host.interactive, PROMPT], env, cwd);
  let screen = '';
  for (const deadline = Date.now() + CHAT_MS; !isOver() && Date.now() < deadline; await sleep(500)) {
    const earlier = screen;
    screen = await terminal.text();
    // A host takes no key until its question has been drawn in full.
    if (!host.question.test(screen) || !host.question.test(earlier)) continue;
    questions++;
    await terminal.press(host.yes);
    screen = '';
  }
  await terminal.close();
  return screen;
}

const project = join(scenario.home, 'project');
mkdirSync(project);
for (const [path, content] of Object.entries(host.files(project))) {
  mkdirSync(dirname(join(scenario.home, path)), { recursive: true });
  writeFileSync(join(scenario.home, path), content);
}
const setup = await runProgram(['setup', '--host', host.name, '--yes'], {
  HOME: scenario.home,
  ...loginOf(server),
  ...scenario.settings,
});
assert.equal(setup.status, 0, setup.stdout + setup.stderr);

await startModel(script());
const env = { PATH: process.env.PATH ?? '', HOME: scenario.home, ...host.variables, ...scenario.variables };
chat.output = await (scenario.attended ? runAttended : runUnattended)(env, project);
chat.card = await storedCard();
await server.stop();
process.stdout.write(JSON.stringify(chat), () => process.exit());
