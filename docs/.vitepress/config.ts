import { defineConfig, type MarkdownRenderer } from 'vitepress';

/**
 * Indexes `read-only` and `CARDDAV_READ_ONLY` by their parts and by each two parts run together, so that `readonly`
 * finds them. VitePress sends this function to the browser as text, so it can use nothing outside itself.
 */
function tokenize(text: string): string[] {
  return (text.match(/[\p{L}\p{N}]+(?:[-_][\p{L}\p{N}]+)*/gu) ?? []).flatMap((word) => {
    const parts = word.split(/[-_]/);
    return [...parts, ...parts.slice(1).map((part, index) => `${parts[index]}${part}`)];
  });
}

/** Gives each cell its column's heading, which stands before it on a phone, where a row is a block. */
function labelCells(markdown: MarkdownRenderer): void {
  markdown.core.ruler.push('label_cells', ({ tokens }) => {
    let headings: string[] = [];
    let column = 0;
    for (const [index, token] of tokens.entries()) {
      if (token.type === 'thead_open') headings = [];
      if (token.type === 'tr_open') column = 0;
      if (token.type === 'th_open') headings.push(tokens[index + 1]?.content.replaceAll('`', '') ?? '');
      if (token.type === 'td_open') token.attrSet('data-label', headings[column++] ?? '');
    }
  });
}

/** Marks each word of inline code, so that a line breaks between them and never inside a name or a URL. */
function keepWordsWhole({ renderer: { rules } }: MarkdownRenderer): void {
  const render = rules.code_inline;
  if (!render) return;
  rules.code_inline = (...args) =>
    render(...args).replace(/(?<=>)[^<]+/, (code) => code.replace(/\S+/g, '<span class="word">$&</span>'));
}

export default defineConfig({
  title: 'carddav-mcp',
  description: 'Lets an assistant find, read and keep your contacts on any CardDAV server',
  head: [['link', { rel: 'icon', href: 'data:,' }]],
  markdown: { config: (markdown) => void markdown.use(labelCells).use(keepWordsWhole) },
  themeConfig: {
    search: {
      provider: 'local',
      options: { miniSearch: { options: { tokenize }, searchOptions: { combineWith: 'AND' } } },
    },
    outline: [2, 3],
    nav: [
      { text: 'Get started', link: '/start' },
      { text: 'Tools', link: '/tools' },
    ],
    sidebar: [
      { text: 'Start', link: '/start' },
      { text: 'Configure', link: '/configure' },
      { text: 'Use', link: '/use' },
      { text: 'Safety', link: '/safety' },
      { text: 'Servers and limits', link: '/servers' },
      { text: 'Commands', link: '/commands' },
      { text: 'Architecture', link: '/architecture' },
      { text: 'Tool reference', link: '/tools' },
      { text: 'Security', link: '/security' },
    ],
  },
});
