// Usage: npm run bundle [-- FILE]. Makes Claude Desktop's one-click package.
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { packExtension } from '@anthropic-ai/mcpb';
import { bundle } from './bundle.ts';

const ROOT = new URL('..', import.meta.url);

const outputPath = resolve(process.argv[2] ?? 'carddav-mcp.mcpb');
const folder = mkdtempSync(join(tmpdir(), 'carddav-mcp-bundle-'));
try {
  await bundle(join(folder, 'dist'));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }\n');
  copyFileSync(new URL('generated/mcpb-manifest.json', ROOT), join(folder, 'manifest.json'));
  copyFileSync(new URL('LICENSE', ROOT), join(folder, 'LICENSE'));
  // Packing validates the manifest first.
  if (await packExtension({ extensionPath: folder, outputPath, silent: true }))
    process.stdout.write(`${outputPath}\n`);
  else process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
