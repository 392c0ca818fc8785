import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** undici's main file also loads its fetch, and Node's own, which takes longer than a trip to the server. */
const UNDICI_CLIENT_ONLY: Plugin = {
  name: 'undici-client-only',
  setup(plugin) {
    plugin.onLoad({ filter: /node_modules.undici.index\.js$/ }, () => ({
      contents: `
        import Client from './lib/dispatcher/client.js';
        import request from './lib/api/api-request.js';
        Client.prototype.request = request;
        export { Client };
        export { default as buildConnector } from './lib/core/connect.js';`,
    }));
    // The pool offers HTTP/1.1 alone, and this file would load Node's HTTP/2.
    plugin.onLoad({ filter: /node_modules.undici.lib.dispatcher.client-h2\.js$/ }, () => ({ contents: '' }));
  },
};

/**
 * Builds the program into `outdir`, with its libraries inside. Each dynamic import becomes a chunk, so
 * answering tools/list loads no network code.
 */
export async function bundle(outdir: string): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['src/main.ts'],
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    minifyWhitespace: true,
    minifySyntax: true,
    metafile: true,
    plugins: [UNDICI_CLIENT_ONLY],
    // Its main file is a UMD module, whose imports a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    // The CommonJS libraries in the bundle use __filename, and require Node's own modules.
    define: { __filename: 'import.meta.url' },
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
  });
  writeFileSync(join(outdir, 'THIRD-PARTY-LICENSES.txt'), licencesOf(Object.keys(metafile.inputs)));
}

function licencesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].toSorted().map((folder) => {
    const read = (file: string): string => readFileSync(join(ROOT, folder, file), 'utf8');
    const { name, version, license } = JSON.parse(read('package.json'));
    const files = readdirSync(join(ROOT, folder)).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map(read)].join('\n\n');
  });
  return notices.join(`\n${'-'.repeat(80)}\n`);
}
