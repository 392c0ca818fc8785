// Without a dialog the model gets a token, which it can redeem unaided. These rules make the host itself ask.
import { TOOLS } from '../../../../generated/tools.ts';
import { listOf, type Setting, type Table, tableOf, valueAt } from './format.ts';

const GUARDED = TOOLS.filter(({ guarded }) => guarded).map(({ name }) => name);
const READING = TOOLS.filter(({ writes }) => !writes).map(({ name }) => name);

/** An `ask` rule wins over an `allow` rule, and loses to a `deny` rule. */
export function claudeCodeRules(server: string, old: Table): Setting[] {
  const path = ['permissions', 'ask'];
  const rules = GUARDED.map((tool) => `mcp__${server}__${tool}`);
  return [{ path, value: [...new Set([...listOf(valueAt(old, path)), ...rules])] }];
}

/** The highest priority wins. Reading is allowed at the lowest, so that any rule of the person's comes first. */
export function geminiRules(server: string): Setting[] {
  const rules = [
    { mcpName: server, toolName: GUARDED, decision: 'ask_user', priority: 990 },
    { mcpName: server, toolName: READING, decision: 'allow', priority: 0 },
  ];
  return [{ path: ['rule'], value: rules }];
}

/** The last rule that matches wins, so each of ours goes to the end. A tool that is denied stays denied. */
export function opencodeRules(server: string, { permission }: Table): Setting[] {
  const forAll = typeof permission === 'string';
  const rules = forAll ? { '*': permission } : tableOf(permission);
  const asks = GUARDED.flatMap((tool) => {
    const name = `${server}_${tool}`;
    const [pattern, action] = Object.entries(rules).findLast(([key]) => matches(key, name)) ?? [];
    if (action === 'deny' || (pattern === name && action === 'ask')) return [];
    const path = ['permission', name];
    return [...(name in rules ? [{ path, value: undefined }] : []), { path, value: 'ask' }];
  });
  return forAll && asks.length > 0 ? [{ path: ['permission'], value: rules }, ...asks] : asks;
}

function matches(pattern: string, name: string): boolean {
  const source = pattern.replace(/\W/g, (sign) => (sign === '*' ? '.*' : sign === '?' ? '.' : `\\${sign}`));
  return new RegExp(`^${source}$`).test(name);
}
