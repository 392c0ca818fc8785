// The site's build finds dead pages, but not dead anchors, and it does not read the README.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createMarkdownRenderer } from 'vitepress';
import { expect, test } from 'vitest';

const markdown = await createMarkdownRenderer('docs');
const PAGES = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

function textOf(page: string): string {
  return readFileSync(page, 'utf8').replace(/<!--@include: (\S+?)-->/g, (_, file) =>
    textOf(join(dirname(page), file)),
  );
}

function isAlive(page: string, link: string) {
  const [file, anchor] = link.split('#');
  const target = file ? join(dirname(page), file) : page;
  return existsSync(target) && (!anchor || markdown.render(textOf(target)).includes(` id="${anchor}"`));
}

test.each(['README.md', ...PAGES])('%s has no dead link or anchor', (page) => {
  const links = textOf(page).match(/(?<=]\()(?!https?:)[^)\s]+/g) ?? [];
  expect([...new Set(links)].filter((link) => !isAlive(page, link))).toEqual([]);
});

test('a dead anchor is noticed', () => {
  expect(isAlive('README.md', 'docs/use.md#results')).toBe(true);
  expect(isAlive('README.md', 'docs/use.md#no-such-heading')).toBe(false);
});
