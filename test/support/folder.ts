import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** An empty folder, removed with the test. */
export function tempFolder() {
  const path = mkdtempSync(join(tmpdir(), 'carddav-mcp-test-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}
