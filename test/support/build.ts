import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle } from '../../codegen/bundle.ts';

/** Builds the program afresh for each test run, outside the checkout, so that no test meets a stale one. */
export default async function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'carddav-mcp-build-'));
  await bundle(join(folder, 'dist'));
  writeFileSync(join(folder, 'package.json'), '{"type":"module"}');
  process.env.CARDDAV_MCP_PROGRAM = join(folder, 'dist', 'main.js');
  return () => rmSync(folder, { recursive: true });
}
