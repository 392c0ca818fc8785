// The Linux recipe, with a real zenity on a virtual screen that is read back by OCR.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { CONFIRM_SCRIPTS } from '../../../src/mcp/approval/confirm-scripts.ts';
import { available } from '../../servers/installed.ts';
import { eventually } from '../clock.ts';
import { NO_DIALOGS, open } from './rig.ts';

async function openDesktop() {
  const folder = mkdtempSync(join(tmpdir(), "carddav-mcp it's-"));
  const screen = spawn(
    'Xvfb',
    ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', '-screen', '0', '1280x720x24'],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  );
  onTestFinished(async () => {
    screen.kill();
    await once(screen, 'exit');
    rmSync(folder, { recursive: true });
  });
  const [display] = await once(screen.stdout, 'data');
  const env = {
    DISPLAY: `:${String(display).trim()}`,
    HOME: folder,
    PATH: process.env.PATH ?? '',
    NO_AT_BRIDGE: '1',
  };
  const run = async (program: string, ...args: string[]) =>
    (await promisify(execFile)(program, args, { env: { ...env, OMP_THREAD_LIMIT: '1' }, cwd: folder }))
      .stdout;

  const { fileName, text, command } = CONFIRM_SCRIPTS.linux;
  writeFileSync(join(folder, fileName), text, { mode: 0o600 });
  const CARDDAV_CONFIRM_COMMAND = command(join(folder, fileName));
  const dialog = async () =>
    (await run('xdotool', 'search', '--sync', '--onlyvisible', '--name', '^Contacts$')).trim();
  return {
    ...(await open(NO_DIALOGS, { ...env, CARDDAV_CONFIRM_COMMAND })),
    readDialog: async () => {
      await run('import', '-window', await dialog(), '-resize', '300%', 'dialog.png');
      return run('tesseract', 'dialog.png', '-', '--psm', '6');
    },
    press: async (...keys: string[]) =>
      run('xdotool', 'windowfocus', '--sync', await dialog(), 'key', ...keys),
  };
}

test.runIf(available('zenity'))(
  'zenity shows a value as text, and approves only on a deliberate yes',
  async () => {
    const { session, id, writes, textOf, readDialog, press } = await openDesktop();
    const made = join(tmpdir(), `made${process.pid}`);
    const title = `<b>Chief</b> & $(touch ${made}) one\\ntwo é`;

    const approved = session.call('update_contact', { id, title });
    await eventually(readDialog).toMatch(/<b>Chief<\/b> & \$\(touch.*one\\ntwo/s);
    expect(writes()).toBe(0);
    await press('Tab', 'Return');
    await approved;
    expect(textOf('zoe')).toContain('TITLE:<b>Chief</b>');
    expect(existsSync(made)).toBe(false);

    for (const key of ['Return', 'Escape']) {
      const refused = session.fail('update_contact', { id, title: 'Captain' });
      await eventually(readDialog).toContain('Captain');
      await press(key);
      expect(await refused).toContain('exit status 1');
    }
    expect(writes()).toBe(1);
  },
  180_000,
);

test('the manual shows each script as setup writes it', () => {
  const manual = readFileSync(new URL('../../../docs/asking.md', import.meta.url), 'utf8');
  for (const { text } of Object.values(CONFIRM_SCRIPTS)) expect(manual).toContain(`\n${text}\`\`\``);
});
