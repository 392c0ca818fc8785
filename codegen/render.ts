import { readdirSync, readFileSync } from 'node:fs';
import Handlebars from 'handlebars';
import { importRules } from './import-order.ts';
import { readManifest } from './manifest.ts';
import { viewOf } from './view.ts';

const TEMPLATES = new URL('templates/', import.meta.url);
const NOTICE = 'Generated from tools.yaml and codegen/ by `npm run generate`. Do not edit.';

/** The text of every file in generated/, by name. Each template `NAME.hbs` gives the file `NAME`. */
export function render(manifestText: string): Map<string, string> {
  const view = { ...viewOf(readManifest(manifestText)), importRules: importRules() };
  const handlebars = Handlebars.create();
  handlebars.registerHelper('json', (value: unknown) => JSON.stringify(value));

  return new Map(
    readdirSync(TEMPLATES).map((template) => {
      const name = template.replace(/\.hbs$/, '');
      const source = readFileSync(new URL(template, TEMPLATES), 'utf8');
      const header = name.endsWith('.md') ? `<!-- ${NOTICE} -->` : `// ${NOTICE}`;
      return [name, `${header}\n${handlebars.compile(source, { strict: true, noEscape: true })(view)}`];
    }),
  );
}
