import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { startMemoryServer } from '../test/servers/memory.ts';
import { loginOf, PROGRAM, type Variables } from '../test/support/program.ts';
import { median, print, printRatio, timeMs } from './measure.ts';

const ROUNDS = 21;
const HANDSHAKE = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '0' } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
];

/** Speaks the protocol by hand, so that no client's own time is counted. */
async function listTools(env: Variables): Promise<{ ms: number; bytes: number }> {
  const start = performance.now();
  const child = spawn(process.execPath, [PROGRAM], { env });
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
  const server = await startMemoryServer([]);
  const [ours, bare]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push((await listTools(loginOf(server))).ms);
    bare.push(await timeMs(() => once(spawn(process.execPath, ['-e', '0'], { env: {} }), 'exit')));
  }
  printRatio('Start to `tools/list` answered / `node -e 0`', median(ours), median(bare), 5);
  const { bytes } = await listTools(loginOf(server));
  print('Size of `tools/list`', { value: bytes / 1000, unit: ' KB', atMost: 22, from: `${bytes} bytes` });
  await server.stop();
}
