import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PROGRAM, type Variables } from '../test/support/program.ts';
import { medians, print, printRatio, timeMs } from './measure.ts';

const HANDSHAKE = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '0' } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
];

/** Speaks the protocol by hand, so that no client's own time is counted. The URL is never contacted. */
async function listTools(variables: Variables = {}): Promise<{ ms: number; bytes: number }> {
  const start = performance.now();
  const child = spawn(process.execPath, [PROGRAM], {
    env: { CARDDAV_URL: 'http://127.0.0.1/', ...variables },
  });
  for (const message of HANDSHAKE) child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  for await (const line of createInterface({ input: child.stdout })) {
    if (!line.includes('"tools":[')) continue;
    const ms = performance.now() - start;
    child.stdin.end();
    await once(child, 'exit');
    return { ms, bytes: Buffer.byteLength(line) };
  }
  throw new Error('tools/list was not answered.');
}

export async function benchStartUp(): Promise<void> {
  const [ours = 0, bare = 0] = await medians(
    21,
    async () => (await listTools()).ms,
    () => timeMs(() => once(spawn(process.execPath, ['-e', '0'], { env: {} }), 'exit')),
  );
  printRatio('Start to `tools/list` answered', ours, ['`node -e 0`', bare], 4.5);

  for (const [selection, atMost] of [
    ['*', 21],
    ['essential', 14],
  ] as const) {
    const { bytes } = await listTools({ CARDDAV_ALLOW_TOOLS: selection });
    const measure = `\`tools/list\`, ${selection === '*' ? 'all tools' : selection}`;
    print({ measure, ours: `${bytes} bytes`, value: bytes / 1000, atMost, unit: ' KB' });
  }
}
