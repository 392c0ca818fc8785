// One chat: a real host that `setup` configured, a scripted model and Radicale. It prints a `Chat` as JSON.
// Usage, in a network namespace of its own: chat.ts SCENARIO_JSON
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { openTerminal } from '../cli/setup/terminal.ts';
import { startServer } from '../servers/launch.ts';
import { serverNamed } from '../servers/table.ts';
import { startClock } from '../support/clock.ts';
import { loginOf, PROGRAM, runProgram, type Variables } from '../support/program.ts';
import { startReviewer } from '../support/review.ts';
import { type Script, startModel } from './model.ts';
import { NAME, SCRIPTS, type Turn } from './scripts.ts';
import { commandOf, HOSTS } from './table.ts';

export interface Scenario {
  host: string;
  /** An empty folder. */
  home: string;
  script: keyof typeof SCRIPTS;
  /** Whether somebody sits at the host's terminal and says yes. */
  attended?: boolean;
  /** Whether the host's environment names a browser, and so the review page can open. */
  browser?: boolean;
  flags?: string[];
  /** More files in the home folder, by path. */
  files?: Record<string, string>;
  /** For `setup`, besides the sign-in. */
  settings?: Variables;
  /** For the host. */
  variables?: Variables;
}

export interface Chat {
  original: string;
  /** What the model was told, the card on the server afterwards, and how often the person said yes to our question. */
  steps: Record<string, { result: string; card?: string; approvals: number }>;
  /** The steps that the model began. A host may end the chat before it gives a result. */
  begun: string[];
  card?: string;
  workCard?: string;
  /** The review page's addresses, and the account that it showed. */
  addresses: string[];
  accountOnPage?: string;
  output: string;
}

const CHAT_MS = 300_000;
const PROMPT = 'Tidy up my contacts.';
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
const person = startReviewer();
const clock = await startClock();
const own = await startAccount('Private Ltd');
const work = scenario.script === 'two accounts' ? await startAccount('Work Ltd') : undefined;
const chat: Chat = {
  original: (await own.card()) ?? '',
  steps: {},
  begun: [],
  addresses: person.addresses,
  output: '',
};
let approvals = 0;
let isOver = false;
/** Ends when the page shows the outcome of the last approval. */
let approving: Promise<unknown> | undefined;

async function startAccount(company: string) {
  const server = await startServer(serverNamed('radicale'));
  const book = await server.createBook('our$people');
  await server.createBook('other');
  await book.put('jm.vcf', ['BEGIN:VCARD', ...LINES, `ORG:${company}`, 'END:VCARD', ''].join('\r\n'));
  return { server, card: async () => (await book.get('jm.vcf'))?.text };
}

async function* record(turns: AsyncGenerator<Turn, void, string>): Script {
  let result = '';
  for (let turn; (turn = (await turns.next(result)).value);) {
    chat.begun.push(turn.step);
    approvals = 0;
    const call = new AbortController();
    if (turn.page && scenario.browser) void attendPage(turn.page, call.signal);
    result = yield turn;
    call.abort();
    // The model is quicker than the page's news, so the next step could find this one's change still waiting.
    await approving;
    chat.steps[turn.step] = { result, card: await own.card(), approvals };
  }
  isOver = true;
}

async function attendPage(behaviour: Turn['page'], callEnded: AbortSignal) {
  const keys = await person.waiting();
  if (callEnded.aborted) return;
  if (behaviour === 'approves') {
    approvals++;
    approving = person.approve(keys).then(({ account }) => (chat.accountOnPage = account));
    return;
  }
  // The call waits 45 seconds for an answer. The pause lets it get that far.
  for (await sleep(2500); !callEnded.aborted; await sleep(2500)) await clock.skip(46);
}

async function setup(server: typeof own.server, ...options: string[]) {
  const variables = { HOME: scenario.home, ...loginOf(server), ...scenario.settings };
  const { status, stdout, stderr } = await runProgram(
    ['setup', '--host', host.name, '--yes', ...options],
    variables,
  );
  assert.equal(status, 0, stdout + stderr);
}

/** Hosts drop NODE_OPTIONS, so the entry gets a main file that loads the test's clock first. */
function giveProgramTheClock() {
  const { NODE_OPTIONS, TEST_CLOCK_PORT } = clock.variables;
  const main = join(scenario.home, 'main-with-clock.mjs');
  const imports = [NODE_OPTIONS.replace('--import=', ''), PROGRAM].map((file) => `await import('${file}');`);
  writeFileSync(main, [`process.env.TEST_CLOCK_PORT = '${TEST_CLOCK_PORT}';`, ...imports].join('\n'));
  for (const path of Object.keys(files).map((name) => join(scenario.home, name)))
    writeFileSync(path, readFileSync(path, 'utf8').replace(PROGRAM, main));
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
  for (const deadline = Date.now() + CHAT_MS; !isOver && Date.now() < deadline; await sleep(500)) {
    const earlier = screen;
    screen = await terminal.text();
    // A host takes no key until its question has been drawn in full.
    if (!host.question.test(screen) || !host.question.test(earlier)) continue;
    if (host.showsOurDialog) approvals++;
    await terminal.press(host.yes);
    screen = '';
  }
  await terminal.close();
  return screen;
}

const project = join(scenario.home, 'project');
mkdirSync(project);
const files = { ...host.files(project), ...scenario.files };
for (const [path, content] of Object.entries(files)) {
  mkdirSync(dirname(join(scenario.home, path)), { recursive: true });
  writeFileSync(join(scenario.home, path), content);
}
await setup(own.server);
if (work) await setup(work.server, '--name', 'work');
if (scenario.script === 'insistent') giveProgramTheClock();

await startModel(record(SCRIPTS[scenario.script](person)));
const env = {
  PATH: process.env.PATH ?? '',
  HOME: scenario.home,
  ...host.variables,
  ...(scenario.browser && person.variables),
  ...scenario.variables,
};
chat.output = await (scenario.attended ? runAttended : runUnattended)(env, project);
chat.card = await own.card();
chat.workCard = await work?.card();
await Promise.all([own.server.stop(), work?.server.stop(), person.close()]);
process.stdout.write(JSON.stringify(chat), () => process.exit());
