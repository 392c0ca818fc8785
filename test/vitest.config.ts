import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: fileURLToPath(new URL('..', import.meta.url)),
    include: ['test/**/*.test.ts', 'generated/*.test.ts'],
    globalSetup: ['test/servers/installed.ts', 'test/hosts/available.ts', 'test/support/build.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Many tests wait for a server or a clock, so two cores keep two workers busy.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: process.env.FUZZ_RUNS ? 0 : 120_000,
    hookTimeout: 120_000,
  },
});
