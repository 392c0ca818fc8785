import { readdirSync, readFileSync } from 'node:fs';
import Handlebars from 'handlebars';
import packageJson from '../package.json';
import { importRules } from './import-order.ts';
import { readManifest } from './manifest.ts';
import { viewOf } from './view.ts';

const TEMPLATES = new URL('templates/', import.meta.url);
const NOTICE = 'Generated from tools.yaml and codegen/ by `npm run generate`. Do not edit.';

/** The text of every file in generated/, by name. Each template `NAME.hbs` gives the file `NAME`. */
export function render(manifestText: string): Map<string, string> {
  const view = { ...viewOf(readManifest(manifestText)), importRules: importRules(), package: packageJson };
  const handlebars = Handlebars.create();
  handlebars.registerHelper('json', (value: unknown) => JSON.stringify(value));

  return new Map(
    readdirSync(TEMPLATES).map((template) => {
      const name = template.replace(/\.hbs$/, '');
      const source = readFileSync(new URL(template, TEMPLATES), 'utf8');
      return [name, headerOf(name) + handlebars.compile(source, { strict: true, noEscape: true })(view)];
    }),
  );
}

/** JSON has no comments. */
function headerOf(name: string): string {
  if (name.endsWith('.json')) return '';
  return name.endsWith('.md') ? `<!-- ${NOTICE} -->\n` : `// ${NOTICE}\n`;
}
