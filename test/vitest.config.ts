import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: fileURLToPath(new URL('..', import.meta.url)),
    include: ['test/**/*.test.ts', 'generated/*.test.ts'],
    globalSetup: ['test/servers/installed.ts', 'test/support/build.ts'],
    setupFiles: ['test/support/seed.ts'],
    testTimeout: process.env.FUZZ_RUNS ? 0 : 60_000,
    hookTimeout: 120_000,
  },
});
