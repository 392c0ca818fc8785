// The layers of src/, from which the linter's import rules are generated.

/**
 * A folder imports only from those listed before it. Its subfolders are in order too, and its own files come
 * after them. `src/limits.ts` is open to all, and `src/main.ts` comes last.
 */
const LAYERS: Record<string, readonly string[]> = {
  messages: [],
  text: [],
  manifest: [],
  config: [],
  state: [],
  vcard: ['syntax', 'fields', 'read', 'edit', 'import'],
  search: ['text', 'names', 'places', 'query', 'duplicates', 'match'],
  untrusted: ['signals'],
  dav: ['http', 'xml'],
  books: ['model', 'fetch', 'registry', 'index', 'account', 'history', 'write'],
  tools: ['arguments', 'handler', 'lookup', 'groups', 'filters', 'records', 'writes'],
  review: [],
  mcp: ['approval', 'result'],
  cli: [],
  demo: ['server', 'people'],
};

/** Each import, as a pattern, and the first folder that may use it. */
const FIRST_USERS = [
  ['/generated/(tools|prompts|arguments)[.]', 'config'],
  ['/generated/handlers[.]', 'tools/lookup'],
  ['/generated/registration[.]', 'mcp/'],
] as const;

/** Each import, as a pattern, and the only folders that may use it. */
const ONLY_USERS: readonly [RegExp, RegExp][] = [
  [/^@modelcontextprotocol/, /^mcp\//],
  [/^undici/, /^dav\/http\//],
  [/^(node:)?(fs|https?|http2|tls|dgram|child_process)\b/, /^(?!(vcard|search|untrusted|tools)\/)/],
  [/[/](committer|card-writer|discovery|discovered-book|book-properties)[.]/, /^(?!tools\/)/],
];

export interface ImportRule {
  files: string;
  forbidden: string[];
}

/** A later rule replaces an earlier one for the files that both match, so a subfolder follows its folder. */
export function importRules(): ImportRule[] {
  const folders = Object.keys(LAYERS);
  const order = Object.entries(LAYERS).flatMap(([folder, subfolders]) => [
    ...subfolders.map((subfolder) => `${folder}/${subfolder}/`),
    `${folder}/`,
  ]);
  const rule = (place: string, glob: string, more: string[]): ImportRule => ({
    files: `**/src/${place}${glob}`,
    forbidden: [
      ...more,
      ...FIRST_USERS.filter(
        ([, first]) => order.indexOf(place) < order.findIndex((other) => other.startsWith(first)),
      ).map(([pattern]) => pattern),
      ...ONLY_USERS.filter(([, users]) => !users.test(place)).map(([pattern]) => pattern.source),
    ],
  });
  const up = (steps: number, targets: readonly string[]): string =>
    `^([.][.]/){${steps}}(${targets.join('|')})`;

  return Object.entries(LAYERS).flatMap(([folder, subfolders], index) => {
    const laterFolders = [...folders.slice(index + 1).map((name) => `${name}/`), 'main[.]'];
    const atDepth = (depth: number): string => `${'*/'.repeat(depth)}*.ts`;
    return [0, 1, 2].flatMap((depth) => [
      rule(`${folder}/`, atDepth(depth), [up(depth + 1, laterFolders)]),
      ...subfolders.flatMap((subfolder, at) => {
        const laterInside = [...subfolders.slice(at + 1).map((name) => `${name}/`), '[^/]+$'];
        const forbidden = [up(depth + 1, laterFolders), up(depth, laterInside)];
        return depth === 0 ? [] : rule(`${folder}/${subfolder}/`, atDepth(depth - 1), forbidden);
      }),
    ]);
  });
}
