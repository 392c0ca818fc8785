import fc from 'fast-check';

// Quick and repeatable by default. `npm run fuzz` raises the number of runs.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 20_260_101),
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
});
