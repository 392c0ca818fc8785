/** @module-tag slow */
// The process is killed at each step of a write, and a new one finds the card and brings it back.
import { expect, test } from 'vitest';
import type { Session } from '../../support/client.ts';
import { newStateDir, snapshot, startAccount } from './rig.ts';

/** Node's arguments for a process that dies before its nth change to the files of the history. */
function dyingAtFileStep(step: number) {
  const source = `
    import fs from 'node:fs/promises';
    import { syncBuiltinESMExports } from 'node:module';
    let steps = 0;
    for (const name of ['writeFile', 'rename', 'rm']) {
      const real = fs[name];
      fs[name] = (path, ...rest) => {
        if (/history/.test(path) && ++steps === ${step}) process.kill(process.pid, 'SIGKILL');
        return real(path, ...rest);
      };
    }
    syncBuiltinESMExports();`;
  return ['--import', `data:text/javascript,${encodeURIComponent(source)}`];
}

type Account = Awaited<ReturnType<typeof startAccount>>;

/** Kills the process before or after the server has carried out a write, or as it reads the card back. */
function killAtRequest({ server, writes }: Account, { pid }: Session, step: number) {
  let steps = 0;
  let killed = false;
  const dies = () => (killed ||= ++steps === step && process.kill(pid(), 'SIGKILL'));
  return server.intercept(({ method, headers }, { answer, response }) => {
    const isWrite = /PUT|DELETE/.test(method);
    const readsBack = method === 'GET' && writes().length > 0 && !headers.accept?.includes('4.0');
    if (!isWrite && !readsBack) return undefined;
    const reply = dies() ? undefined : answer();
    if (reply && !(isWrite && dies())) return reply;
    response.destroy();
    return 'handled';
  });
}

/** What a person would do, with nothing to go by but own_writes and the books. */
async function recover({ ada, home }: Account, { call }: Session) {
  const [write] = (await call('list_changes', { own_writes: true })).writes ?? [];
  if (write?.tool === 'update_contact')
    await call('update_contact', { id: write.id, undo: write.undo_token });
  if (write?.tool === 'delete_contact' && !home.get('ada.vcf'))
    await call('create_contact', { undo: write.undo_token });
  if (write?.tool === 'move_contact') {
    if (home.get('ada.vcf')) await call('move_contact', { ...ada, destination: 'away' });
    await call('move_contact', { ...ada, id: write.id, destination: 'home' });
  }
}

test.for([
  ['update_contact', { title: 'Analyst', clear: ['photo'] }, { file: 9, request: 3 }],
  ['delete_contact', {}, { file: 6, request: 3 }],
  ['move_contact', { destination: 'away' }, { file: 6, request: 8 }],
] as const)(
  'a new process undoes %s, at whichever step the old one was killed',
  { timeout: 300_000 },
  async ([tool, extra, steps]) => {
    for (const place of ['file', 'request'] as const) {
      // The last round has no step left to die at, which shows that none was missed.
      for (let step = 1; step <= steps[place] + 1; step++) {
        const account = await startAccount();
        const { variables } = newStateDir();
        const before = snapshot(account.home);

        const doomed = await account.open(variables, {
          nodeArgs: place === 'file' ? dyingAtFileStep(step) : [],
        });
        const heal = killAtRequest(account, doomed, place === 'request' ? step : 0);
        const died = await doomed.raw(tool, { ...account.ada, ...extra }).then(
          () => false,
          () => true,
        );
        heal();
        expect(died, `${place} step ${step}`).toBe(step <= steps[place]);

        const next = await account.open(variables);
        await recover(account, next);
        expect([snapshot(account.home), account.away.names()], `${place} step ${step}`).toEqual([before, []]);
        await Promise.all([doomed.close(), next.close()]);
      }
    }
  },
);
