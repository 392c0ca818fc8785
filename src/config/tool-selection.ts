import { type DeclaredTool, TOOLS } from '../../generated/tools.ts';
import { join, say } from '../messages/message.ts';
import { badSetting, type Environment, readAllowList, readList } from './variables.ts';

type ListVariable = 'CARDDAV_ALLOW_TOOLS' | 'CARDDAV_DENY_TOOLS';

export function selectTools(environment: Environment, readOnly: boolean): DeclaredTool[] {
  const allowed = matchEach(readAllowList(environment, 'CARDDAV_ALLOW_TOOLS'), 'CARDDAV_ALLOW_TOOLS');
  const denied = matchEach(readList(environment, 'CARDDAV_DENY_TOOLS'), 'CARDDAV_DENY_TOOLS')?.flat() ?? [];

  const suppressed = readOnly && allowed?.find((tools) => tools.every(({ writes }) => writes));
  if (suppressed) {
    throw badSetting(
      say`CARDDAV_ALLOW_TOOLS has an entry for ${join(suppressed.map(({ name }) => name))}, but read-only mode (CARDDAV_READ_ONLY) suppresses it. Remove the entry, or switch read-only off.`,
    );
  }
  const selected = TOOLS.filter(
    (tool) =>
      (allowed?.flat() ?? TOOLS).includes(tool) && !denied.includes(tool) && !(readOnly && tool.writes),
  );
  if (selected.length > 0) return selected;
  throw badSetting(
    say`CARDDAV_DENY_TOOLS leaves no tool of those that CARDDAV_ALLOW_TOOLS and CARDDAV_READ_ONLY permit. Deny fewer.`,
  );
}

function matchEach(entries: string[] | undefined, variable: ListVariable): DeclaredTool[][] | undefined {
  return entries?.map((entry, index) => {
    if (entry.slice(0, -1).includes('*')) {
      throw badSetting(
        say`${variable}: entry ${index + 1} has a * before its end. Use a prefix such as list_*.`,
      );
    }
    const tools = TOOLS.filter((tool) => matches(entry, tool));
    if (tools.length > 0) return tools;
    throw badSetting(
      say`${variable}: entry ${index + 1} matches no tool. Use essential, a prefix with a trailing *, or one of: ${join(TOOLS.map(({ name }) => name))}.`,
    );
  });
}

function matches(entry: string, { name, essential }: DeclaredTool): boolean {
  if (entry === 'essential') return essential;
  return entry.endsWith('*') ? name.startsWith(entry.slice(0, -1)) : name === entry;
}
