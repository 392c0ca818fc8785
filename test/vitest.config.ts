import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';
import { SERVERS } from './servers/table.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const HOSTS = 'test/hosts/*.test.ts';
const PACKAGE = 'test/package/*.test.ts';
const BROWSER = 'test/**/*.browser.test.ts';
/** These replace modules with `vi.mock`, which works only where no other file has imported them. */
const MOCKED = ['test/search/query/parse.test.ts'];
const OTHER_SERVERS = SERVERS.map(({ name }) => name).filter((name) => name !== 'radicale');

function project(name: string, include: string[], options = {}) {
  return {
    test: {
      name,
      root,
      include,
      // A server that runs inside a worker must not open the developer's browser.
      env: { TEST_SERVERS: 'radicale', BROWSER: '', DISPLAY: '', WAYLAND_DISPLAY: '' },
      setupFiles: ['test/support/setup.ts'],
      // A worker keeps its imports and its real servers from one file to the next.
      isolate: false,
      tags: [{ name: 'slow', description: 'Goes to a limit, tries every case, or starts many programs.' }],
      restoreMocks: true,
      unstubEnvs: true,
      testTimeout: process.env.FUZZ_RUNS ? 0 : 120_000,
      hookTimeout: 120_000,
      ...options,
    },
  };
}

export default defineConfig({
  test: {
    root,
    globalSetup: ['test/support/build.ts'],
    // A worker and its program take turns on a core. One more worker fills the pauses before a request is retried.
    maxWorkers: availableParallelism() + 1,
    projects: [
      project('main', ['test/**/*.test.ts', 'generated/*.test.ts'], {
        exclude: [...configDefaults.exclude, HOSTS, PACKAGE, BROWSER, ...MOCKED],
      }),
      project('mocked', MOCKED, { isolate: true }),
      project('servers', ['test/contract/*.test.ts'], { env: { TEST_SERVERS: OTHER_SERVERS.join() } }),
      project('browser', [BROWSER]),
      project('hosts', [HOSTS], { globalSetup: ['test/hosts/available.ts'] }),
      project('package', [PACKAGE]),
    ],
  },
});
