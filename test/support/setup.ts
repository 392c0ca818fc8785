// Runs before each test file.
import fc from 'fast-check';
import { vi } from 'vitest';

// A worker goes on from one file to the next, and `unstubEnvs` acts only once the next one's first test starts.
vi.unstubAllEnvs();

// Quick and repeatable by default. `npm run fuzz` raises the number of runs.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 20_260_101),
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
});
