import { defineConfig } from 'vitepress';

/** On a phone, one long variable name would squeeze the other columns to a word a line. */
const NARROW_TABLES = `@media (max-width: 640px) {
  #app .vp-doc :is(th, td) { min-width: 6em; padding: 6px 8px; }
  #app .vp-doc td:first-child { min-width: 10em; }
  #app .vp-doc td code { overflow-wrap: anywhere; }
}`;

export default defineConfig({
  title: 'carddav-mcp',
  description: 'Lets an assistant find, read and keep your contacts on any CardDAV server',
  head: [
    ['link', { rel: 'icon', href: 'data:,' }],
    ['style', {}, NARROW_TABLES],
  ],
  themeConfig: {
    search: { provider: 'local' },
    outline: [2, 3],
    nav: [
      { text: 'Get started', link: '/getting-started' },
      { text: 'Tools', link: '/tools' },
    ],
    sidebar: [
      {
        text: 'Set up',
        items: [
          { text: 'Getting started', link: '/getting-started' },
          { text: 'Assistants', link: '/assistants' },
          { text: 'Configuration', link: '/configuration' },
          { text: 'Doctor and export', link: '/commands' },
        ],
      },
      {
        text: 'How it behaves',
        items: [
          { text: 'Searching', link: '/searching' },
          { text: 'Asking a person', link: '/asking' },
          { text: 'Writing', link: '/writing' },
          { text: 'Results', link: '/results' },
          { text: 'Security', link: '/security' },
        ],
      },
      {
        text: 'Reference',
        items: [
          { text: 'Tools', link: '/tools' },
          { text: 'Servers and providers', link: '/servers' },
          { text: 'Limits and performance', link: '/limits' },
          { text: 'Architecture', link: '/architecture' },
        ],
      },
    ],
  },
});
