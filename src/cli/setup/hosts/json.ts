// Edits JSON with comments in place. jsonc-parser's own `modify` reformats neighbouring lines and drops the
// comments around what it removes, so this only takes the positions from it.
import {
  applyEdits,
  createScanner,
  type Edit,
  findNodeAtLocation,
  type Node,
  parse,
  type ParseError,
  parseTree,
} from 'jsonc-parser';
import { type Format, isTable, lineEndOf, sameValue, type Table, valueAt } from './format.ts';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

export const JSON_FORMAT: Format = {
  parse: parseJson,
  set: (text, path, value) =>
    setValue(parseTree(text, [], OPTIONS) ? text : `${text.replace(/\S$/, '$&\n')}{}\n`, path, value),
  show: (table) => JSON.stringify(table, undefined, 2),
};

function parseJson(text: string): Table {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, OPTIONS) ?? {};
  if (errors.length > 0 || !isTable(value)) throw new SyntaxError('Not a JSON object');
  return value;
}

function setValue(text: string, path: readonly string[], value: unknown): string {
  const old = valueAt(parseJson(text), path);
  if (sameValue(old, value)) return text;
  if (isTable(old) && isTable(value)) {
    const keys = Object.keys({ ...old, ...value });
    return keys.reduce((edited, key) => setValue(edited, [...path, key], value[key]), text);
  }
  if (Array.isArray(old) && Array.isArray(value) && sameValue(old, value.slice(0, old.length))) {
    const added = value.slice(old.length);
    return added.reduce<string>((edited, item) => append(edited, nodeAt(edited, path), '', item), text);
  }
  if (old === undefined) {
    const [parent, key = ''] = [path.slice(0, -1), path.at(-1)];
    return valueAt(parseJson(text), parent)
      ? append(text, nodeAt(text, parent), `${JSON.stringify(key)}: `, value)
      : setValue(text, parent, { [key]: value });
  }
  const node = nodeAt(text, path);
  if (value === undefined) return remove(text, node.parent ?? node);
  const content = print(value, text, indentAt(text, node.offset));
  return applyEdits(text, [{ offset: node.offset, length: node.length, content }]);
}

/** The parser takes the last of two equal keys and this search the first, so it fails only where a key is repeated. */
function nodeAt(text: string, path: readonly string[]): Node {
  const root = parseTree(text, [], OPTIONS);
  const node = root && findNodeAtLocation(root, [...path]);
  if (!node) throw new SyntaxError('Repeated key');
  return node;
}

/** Adds a last member to an object or a list, after any comment on the member before it. */
function append(text: string, container: Node, key: string, value: unknown): string {
  const eol = lineEndOf(text);
  const outer = indentAt(text, container.offset);
  const inner = outer + indentUnitOf(text);
  const close = container.offset + container.length - 1;
  const end = text.slice(0, close).trimEnd().length;
  const beforeClose = text.slice(end, close).includes('\n') ? '' : eol + outer;
  const member = eol + inner + key + print(value, text, inner) + beforeClose;
  const appended = text.slice(0, end) + member + text.slice(end);
  const last = container.children?.at(-1);
  if (!last || commaAfter(text, last)) return appended;
  return applyEdits(appended, [{ offset: last.offset + last.length, length: 0, content: ',' }]);
}

function remove(text: string, property: Node): string {
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const comma = commaAfter(text, property) ?? (previous && commaAfter(text, previous));
  const end = property.offset + property.length;
  // With a comment after it the line stays, or that comment would join the line above.
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(end));
  const offset = endsLine ? text.slice(0, property.offset).trimEnd().length : property.offset;
  return applyEdits(text, [{ offset, length: end - offset, content: '' }, ...(comma ? [comma] : [])]);
}

/** The edit that removes the comma after a member, if there is one. */
function commaAfter(text: string, { offset, length }: Node): Edit | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  const at = scanner.getTokenOffset();
  return text[at] === ',' ? { offset: at, length: 1, content: '' } : undefined;
}

function print(value: unknown, text: string, indent: string): string {
  return JSON.stringify(value, undefined, indentUnitOf(text)).replaceAll('\n', lineEndOf(text) + indent);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function indentUnitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}
