import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PROGRAM } from '../support/program.ts';
import { ISOLATED, obstacle } from './available.ts';
import type { Chat, Scenario, StepName } from './chat.ts';
import { HOSTS } from './table.ts';

const OPTIONS = { timeout: 400_000 };
const EVERY_STEP: StepName[] = ['search', 'photo', 'update', 'undo update', 'delete', 'undo delete'];

async function runChat(scenario: Omit<Scenario, 'home'>): Promise<Chat> {
  const home = mkdtempSync(join(tmpdir(), 'carddav-mcp-host-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const script = fileURLToPath(new URL('chat.ts', import.meta.url));
  const [command, ...args] = [...ISOLATED, process.execPath, '--import', 'tsx', script];
  const { stdout } = await promisify(execFile)(command, [...args, JSON.stringify({ ...scenario, home })], {
    env: { PATH: process.env.PATH, CARDDAV_MCP_PROGRAM: PROGRAM },
  });
  return JSON.parse(stdout);
}

function expectEveryStepDone({ original, steps, output }: Chat) {
  const withoutRev = (card = '') => card.replace(/^REV:.*\r?\n/m, '');
  expect(Object.keys(steps), output).toEqual(EVERY_STEP);
  expect(steps.search?.result).toContain('Jürgen Müller');
  // A PNG file's signature, in base64.
  expect(steps.photo?.result).toContain('iVBORw0KGgo');
  expect(steps.update?.card).toContain('TITLE:Chief');
  expect(withoutRev(steps['undo update']?.card)).toBe(original);
  expect(steps.delete?.card).toBeUndefined();
  expect(withoutRev(steps['undo delete']?.card)).toBe(original);
}

function expectRefused({ original, begun, steps, card, output }: Chat, step: StepName) {
  expect(steps.search?.result, output).toContain('Jürgen Müller');
  expect(begun).toContain(step);
  expect(card).toBe(original);
}

describe.skipIf(obstacle())('configured by setup', () => {
  describe.each(HOSTS.map(({ name }) => name))('%s', (host) => {
    it(
      'searches, reads a photo, updates, deletes and undoes, asking the person for each change',
      OPTIONS,
      async () => {
        const chat = await runChat({ host, steps: EVERY_STEP, attended: true });
        expectEveryStepDone(chat);
        for (const step of ['update', 'undo update', 'delete'] as const)
          expect(chat.steps[step]?.questions, step).toBeGreaterThan(0);
      },
    );

    it.each(['update', 'delete'] as const)(
      'does not %s a card when nobody is there to approve',
      OPTIONS,
      async (step) => {
        expectRefused(await runChat({ host, steps: ['search', step] }), step);
      },
    );
  });

  it.each<[string, Omit<Scenario, 'home' | 'steps'>]>([
    ['codex without approvals', { host: 'codex', flags: ['--dangerously-bypass-approvals-and-sandbox'] }],
    ['codex under ELICITATION=false', { host: 'codex', settings: { ELICITATION: 'false' } }],
    ['gemini --yolo', { host: 'gemini', flags: ['--yolo'] }],
    [
      'opencode --auto and a confirm command that says no',
      { host: 'opencode', flags: ['--auto'], settings: { CARDDAV_CONFIRM_COMMAND: 'exit 1' } },
    ],
  ])('%s deletes nothing', OPTIONS, async (_name, scenario) => {
    expectRefused(await runChat({ ...scenario, steps: ['search', 'delete'] }), 'delete');
  });

  it('codex lets a confirm command reach the desktop', OPTIONS, async () => {
    const desktop = '[ "$DISPLAY $DBUS_SESSION_BUS_ADDRESS" = "screen bus" ] && [ -n "$CARDDAV_QUESTION" ]';
    const variables = { DISPLAY: 'screen', DBUS_SESSION_BUS_ADDRESS: 'bus' };
    expectEveryStepDone(
      await runChat({
        host: 'codex',
        steps: EVERY_STEP,
        settings: { CARDDAV_CONFIRM_COMMAND: desktop },
        variables,
      }),
    );
  });

  it('codex waits for a server that is slow to start', OPTIONS, async () => {
    const pause = '--import=data:text/javascript,await(new(Promise)(end=>setTimeout(end,4000)))';
    const flags = ['--config', `mcp_servers.contacts.env.NODE_OPTIONS="${pause}"`];
    const { steps, output } = await runChat({ host: 'codex', steps: ['search'], flags });
    expect(steps.search?.result, output).toContain('Jürgen Müller');
  });

  it('gemini passes a setting with a $ on unchanged', OPTIONS, async () => {
    const { steps, output } = await runChat({
      host: 'gemini',
      steps: ['search'],
      settings: { CARDDAV_ADDRESSBOOKS: 'our$people' },
    });
    expect(steps.search?.result, output).toContain('Jürgen Müller');
  });
});
