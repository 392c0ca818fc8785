// Usage: npm run generate [-- --check], in the folder that holds tools.yaml.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { ManifestError } from './manifest.ts';
import { render } from './render.ts';

function drift(files: ReadonlyMap<string, string>): string[] {
  const present = existsSync('generated') ? readdirSync('generated') : [];
  const faults = present.filter((name) => !files.has(name)).map((name) => `generated/${name} is surplus`);
  for (const [name, text] of files) {
    if (!present.includes(name)) faults.push(`generated/${name} is missing`);
    else if (readFileSync(`generated/${name}`, 'utf8') !== text) faults.push(`generated/${name} has changed`);
  }
  return faults;
}

function write(files: ReadonlyMap<string, string>): void {
  mkdirSync('generated', { recursive: true });
  for (const name of readdirSync('generated')) {
    if (!files.has(name)) rmSync(`generated/${name}`, { recursive: true });
  }
  for (const [name, text] of files) writeFileSync(`generated/${name}`, text);
}

function fail(message: string): void {
  process.stderr.write(`${message}\n`);
  process.exitCode = 1;
}

try {
  const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
  const files = render(readFileSync('tools.yaml', 'utf8'));
  if (values.check) {
    const faults = drift(files);
    if (faults.length > 0) fail(`${faults.join('\n')}\nRun npm run generate.`);
  } else {
    write(files);
  }
} catch (error) {
  if (!(error instanceof ManifestError)) throw error;
  fail(error.message);
}
