// Replaces one table of a TOML file. smol-toml keeps no comments, so it only tells which lines are that table's.
import { parse, stringify } from 'smol-toml';
import { type Format, lineEndOf, sameValue, type Table, valueAt, withSetting } from './format.ts';

export const TOML_FORMAT: Format = {
  parse: parseToml,
  set: setTable,
  show: (table) => stringify(table).trim(),
};

function parseToml(text: string): Table {
  return parse(text, { integersAsBigInt: 'asNeeded' });
}

/** Drops the old table's statements, keeps their comments, and puts the new table where the old header was. */
function setTable(text: string, path: readonly string[], value: unknown): string {
  if (sameValue(valueAt(parseToml(text), path), value)) return text;
  const eol = lineEndOf(text);
  const table = `${TOML_FORMAT.show(withSetting({}, { path, value }))}\n`.replaceAll('\n', eol);
  let kept = '';
  let header = '';
  let placed = false;
  for (const statement of statementsOf(text.replace(/[^\n]$/, `$&${eol}`))) {
    const isHeader = /^\s*\[/.test(statement);
    if (isHeader) header = statement;
    const isSetting = !/^\s*(?:#|$)/.test(statement);
    if (!isSetting || !valueAt(parseToml(isHeader ? header : header + statement), path)) {
      kept += statement;
      continue;
    }
    if (placed) kept = kept.replace(/(?<=\n)(?:\r?\n)+$/, '');
    kept += commentsIn(statement).join('');
    if (isHeader && !placed) kept += table;
    placed ||= isHeader;
  }
  return placed ? kept : kept + (kept.trim() ? eol : '') + table;
}

/** Whole lines, joined where a string or a list goes on over several. */
function statementsOf(text: string): string[] {
  const statements: string[] = [];
  let open = '';
  for (const line of text.split(/(?<=\n)/)) {
    open += line;
    if (!tryParse(open)) continue;
    statements.push(open);
    open = '';
  }
  return statements;
}

/** A # starts a comment where the statement means the same without the rest of that line. */
function commentsIn(statement: string): string[] {
  const comments: string[] = [];
  const marks = /#(?=(.*)(\r?\n))/g;
  for (let mark; (mark = marks.exec(statement));) {
    const [, words = '', eol = ''] = mark;
    const end = marks.lastIndex + words.length;
    if (!sameValue(tryParse(statement.slice(0, mark.index) + statement.slice(end)), parseToml(statement)))
      continue;
    comments.push(`#${words}${eol}`);
    marks.lastIndex = end;
  }
  return comments;
}

function tryParse(text: string): Table | undefined {
  try {
    return parseToml(text);
  } catch {
    return undefined;
  }
}
