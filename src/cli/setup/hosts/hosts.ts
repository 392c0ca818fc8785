// The hosts that setup can configure: where each keeps its servers, and how it wants one described.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { TOOLS } from '../../../../generated/tools.ts';
import { APPROVAL_MS } from '../../../limits.ts';
import { badArgument, type Failure } from '../../../messages/failure.ts';
import { type Message, say, trusted } from '../../../messages/message.ts';
import { applicationFolder, folderIn } from '../system/folders.ts';
import { isTable, listOf, type Table, valueAt } from './format.ts';
import { BROWSER_VARIABLES, type Host } from './host.ts';

/** A call that waits for the person must outlast their time to answer. */
const CALL_MS = APPROVAL_MS + 60_000;

/** What most hosts have in common. */
const USUAL = {
  sections: () => [['mcpServers']],
  environmentKey: 'env',
  entry: (launch) => ({ type: 'stdio', ...launch }),
  expands: (text) => text.includes('${'),
  next: 'Start it again; /mcp lists the server.',
} satisfies Partial<Host>;

export function knownHosts(): Host[] {
  return [claudeDesktop(), claudeCode(), codex(), gemini(), opencode(), cursor(), vscode()];
}

export function hostsNamed(names: readonly string[]): Host[] {
  const wanted = new Set(names.map((name) => name.trim().toLowerCase()));
  const hosts = knownHosts().filter(({ name }) => wanted.has(name));
  if (hosts.length < wanted.size) throw needsHost(say`--host names no host that setup knows`);
  return hosts;
}

export function needsHost(fault: Message): Failure {
  const names = knownHosts().map(({ name }) => name);
  return badArgument(say`${fault}. Give one of: ${trusted(names.join(', '))}.`);
}

function claudeDesktop(): Host {
  const usual = join(applicationFolder(), 'Claude');
  // Installed on Windows as an MSIX package, it sees a private folder in place of %APPDATA%.
  const packages = join(folderIn('LOCALAPPDATA', 'AppData', 'Local'), 'Packages');
  const msix = existsSync(packages) && readdirSync(packages).find((name) => name.startsWith('Claude_'));
  const folder = msix ? join(packages, msix, 'LocalCache', 'Roaming', 'Claude') : usual;
  return {
    ...USUAL,
    name: 'claude-desktop',
    label: 'Claude Desktop',
    folder,
    file: join(folder, 'claude_desktop_config.json'),
    otherFile: join(usual, 'claude_desktop_config.json'),
    entry: (launch) => launch,
    // It passes on little besides PATH and HOME, and has no way to refer to a variable.
    passOn: (_name, value) => value,
    expands: undefined,
    first:
      'Quit Claude Desktop first, from its menu or tray icon: closing the window leaves it running, and it can then overwrite the new entry.',
    next: 'Start it now. If it was still running, quit it and run setup again.',
  };
}

function claudeCode(): Host {
  return {
    ...USUAL,
    name: 'claude-code',
    label: 'Claude Code',
    folder: folderIn('CLAUDE_CONFIG_DIR', '.claude'),
    file: join(folderIn('CLAUDE_CONFIG_DIR'), '.claude.json'),
  };
}

function codex(): Host {
  const folder = folderIn('CODEX_HOME', '.codex');
  // Codex drops every variable that is not listed. VS Code's terminal sets a BROWSER that needs VSCODE_IPC_HOOK_CLI.
  const passed = [...BROWSER_VARIABLES, 'BROWSER', 'VSCODE_IPC_HOOK_CLI', 'SSH_CONNECTION'];
  return {
    ...USUAL,
    name: 'codex',
    label: 'Codex',
    folder,
    file: join(folder, 'config.toml'),
    sections: () => [['mcp_servers']],
    entry: (launch, old) => ({
      ...launch,
      env_vars: [...new Set([...listOf(old.env_vars), ...passed])],
      // Otherwise a chat begins without the tools when the server is slow to start, and nobody is told.
      required: old.required ?? true,
      tool_timeout_sec: old.tool_timeout_sec ?? CALL_MS / 1000,
      // Codex's own prompt shows three arguments at most, so our question takes its place.
      default_tools_approval_mode: asksThePerson(launch.env)
        ? (old.default_tools_approval_mode ?? 'approve')
        : undefined,
    }),
    expands: undefined,
  };
}

function gemini(): Host {
  const folder = join(folderIn('GEMINI_CLI_HOME'), '.gemini');
  return {
    ...USUAL,
    name: 'gemini',
    label: 'Gemini CLI',
    folder,
    file: join(folder, 'settings.json'),
    entry: (launch) => launch,
    // It drops every variable with AUTH in its name.
    passOn: (name, value) => (name.includes('AUTH') ? `\${${name}:-${value}}` : undefined),
    // It expands $NAME twice: first the variables that are set, and then all others unless the $ is escaped.
    // On Windows it also expands %NAME%, which has no escape and matches the %C3% in B%C3%BCro.
    escape: (name, value) =>
      (/_URL$|_ADDRESSBOOKS?$/.test(name) ? decodeLetters(value) : value).replaceAll('$', '\\$'),
    unescape: (value) => value.replaceAll('\\$', '$'),
    expands: (text) =>
      text.includes('${') ||
      [...text.matchAll(/\$(\w+)/g)].some(([, name = '']) => name in process.env) ||
      (process.platform === 'win32' && /%\w+%/.test(text)),
    // By default it prompts for every call, which would come on top of our own question, and for each change of a queue.
    // At the lowest priority, any rule of the person's comes first.
    policy(key, env) {
      const allowed = TOOLS.filter(({ writes, guarded }) => !writes || (guarded && asksThePerson(env)));
      const rule = {
        mcpName: key,
        toolName: allowed.map(({ name }) => name),
        decision: 'allow',
        priority: 0,
      };
      return {
        path: join(folder, 'policies', `${key.replace(/^.*?contacts/, 'carddav-mcp')}.toml`),
        settings: () => [{ path: ['rule'], value: [rule] }],
      };
    },
    next: 'Start it again in a folder that it trusts; /mcp lists the server.',
  };
}

function opencode(): Host {
  const folder = join(folderIn('XDG_CONFIG_HOME', '.config'), 'opencode');
  const plain = join(folder, 'opencode.json');
  return {
    name: 'opencode',
    label: 'opencode',
    folder,
    // It reads both, and the .jsonc file wins.
    file: existsSync(`${plain}c`) ? `${plain}c` : plain,
    otherFile: plain,
    // Both versions read `mcp.NAME` and `mcp.servers.NAME`. Given both, version 1 takes the former and 2 the latter.
    sections(config) {
      const servers = valueAt(config, ['mcp', 'servers']);
      return isTable(servers) && typeof servers.type !== 'string' ? [['mcp', 'servers'], ['mcp']] : [['mcp']];
    },
    environmentKey: 'environment',
    entry: ({ command, args, env }, old, section) => ({
      type: 'local',
      command: [command, ...args],
      environment: env,
      timeout:
        old.timeout ?? (section.includes('servers') ? { catalog: CALL_MS, execution: CALL_MS } : CALL_MS),
    }),
    expands: (text) => /\{(?:env|file):/.test(text),
    next: 'Start it again; opencode mcp list shows the server.',
  };
}

function cursor(): Host {
  const folder = join(homedir(), '.cursor');
  return {
    ...USUAL,
    name: 'cursor',
    label: 'Cursor',
    folder,
    file: join(folder, 'mcp.json'),
    passOn: (name) => `\${env:${name}}`,
    next: 'Start it again; its MCP settings list the server.',
  };
}

function vscode(): Host {
  const folder = join(applicationFolder(), 'Code', 'User');
  return {
    ...USUAL,
    name: 'vscode',
    label: 'VS Code',
    folder,
    file: join(folder, 'mcp.json'),
    sections: () => [['servers']],
    next: 'Run "MCP: List Servers" and start the server.',
  };
}

/** False where the server hands the model a token, so that only the host's own prompt reaches the person. */
function asksThePerson({ CARDDAV_CONFIRM_COMMAND, ELICITATION }: Table): boolean {
  return CARDDAV_CONFIRM_COMMAND !== undefined || String(ELICITATION).trim().toLowerCase() !== 'false';
}

/** Decodes the percent-escapes in a URL or a path that mean the same either way: non-ASCII letters, `@` and inner spaces. */
function decodeLetters(text: string): string {
  return text.replace(/(?:%[89a-f][\da-f])+|%40|(?<=[^,])%20(?=[^,])/gi, (escapes) => {
    const decoded = Buffer.from(escapes.replaceAll('%', ''), 'hex').toString();
    return decoded.includes('\ufffd') ? escapes : decoded;
  });
}
