import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * Builds the program and its review page into `outdir`, with its libraries inside. Each dynamic import becomes a chunk, so
 * answering tools/list loads no network code.
 */
export async function bundle(outdir: string): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  const program = await build({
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
    // Its main file is a UMD module, whose imports a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    // The CommonJS libraries in the bundle use __filename, and require Node's own modules.
    define: { __filename: 'import.meta.url' },
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
  });
  const page = await build({
    absWorkingDir: ROOT,
    entryPoints: ['index.html', 'main.tsx', 'style.css', 'icon.svg'].map((file) => `src/review/page/${file}`),
    outdir: join(outdir, 'page'),
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    metafile: true,
    loader: { '.html': 'copy', '.svg': 'copy' },
  });
  // `open` looks for this script beside its own code, and needs it on a Linux without xdg-utils.
  copyFileSync(join(ROOT, 'node_modules/open/xdg-open'), join(outdir, 'xdg-open'));
  const inputs = Object.keys({ ...program.metafile.inputs, ...page.metafile.inputs });
  writeFileSync(join(outdir, 'THIRD-PARTY-LICENSES.txt'), licencesOf(inputs));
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
