// The hosts that setup can configure: where each keeps its servers, and how it wants one described.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { APPROVAL_MS } from '../../../limits.ts';
import { applicationFolder, folderIn } from '../system/folders.ts';
import { DESKTOP_VARIABLES } from '../system/script.ts';
import { listOf, type Setting, type Table } from './format.ts';
import { claudeCodeRules, geminiRules, opencodeRules } from './permissions.ts';

/** A call that waits for the person must outlast their time to answer. */
const CALL_MS = APPROVAL_MS + 60_000;
const DOLLAR_BRACE = /\$\{/;

export interface Launch {
  command: string;
  args: string[];
  env: Table;
}

export interface Host {
  name: string;
  label: string;
  /** Exists once the host has been used. */
  folder: string;
  file: string;
  /** The key under which the file lists servers. */
  section: string;
  /** The key of a server's variables. */
  environmentKey: string;
  /** Our keys of the server's entry. Its other keys stay. */
  entry(launch: Launch, old: Table): Table;
  /** A variable's value, written so that the host passes it on unchanged. */
  escape?(value: string): string;
  unescape?(value: string): string;
  /** Whether the host would replace a part of this text, however it is escaped. */
  expands?(text: string): boolean;
  /** What makes a host without a dependable dialog ask before a guarded tool. */
  permissions?: { file: string; rules(server: string, old: Table): Setting[] };
  /** What the person does next. */
  next: string;
}

export function knownHosts(): Host[] {
  const usual = { section: 'mcpServers', environmentKey: 'env' };
  const claudeDesktop = join(applicationFolder(), 'Claude');
  const claudeCode = folderIn('CLAUDE_CONFIG_DIR', '.claude');
  const codex = folderIn('CODEX_HOME', '.codex');
  const gemini = join(folderIn('GEMINI_CLI_HOME'), '.gemini');
  const opencode = join(folderIn('XDG_CONFIG_HOME', '.config'), 'opencode');
  // opencode reads both, and the .jsonc file wins.
  const withComments = join(opencode, 'opencode.jsonc');
  const opencodeFile = existsSync(withComments) ? withComments : join(opencode, 'opencode.json');
  const cursor = join(homedir(), '.cursor');
  const vscode = join(applicationFolder(), 'Code', 'User');

  return [
    {
      ...usual,
      name: 'claude-desktop',
      label: 'Claude Desktop',
      folder: claudeDesktop,
      file: join(claudeDesktop, 'claude_desktop_config.json'),
      entry: (launch) => ({ ...launch }),
      next: 'Quit it and start it again. It asks before each tool; do not choose "Always allow" for those that update, move or delete.',
    },
    {
      ...usual,
      name: 'claude-code',
      label: 'Claude Code',
      folder: claudeCode,
      file: join(folderIn('CLAUDE_CONFIG_DIR'), '.claude.json'),
      entry: (launch) => ({ type: 'stdio', ...launch }),
      expands: (text) => DOLLAR_BRACE.test(text),
      permissions: { file: join(claudeCode, 'settings.json'), rules: claudeCodeRules },
      next: 'Start it again; /mcp lists the server.',
    },
    {
      ...usual,
      name: 'codex',
      label: 'Codex',
      folder: codex,
      file: join(codex, 'config.toml'),
      section: 'mcp_servers',
      entry: (launch, old) => ({
        ...launch,
        env_vars: [...new Set([...listOf(old.env_vars), ...DESKTOP_VARIABLES])],
        // Otherwise a chat begins without the tools when the server is slow to start, and nobody is told.
        required: old.required ?? true,
        tool_timeout_sec: old.tool_timeout_sec ?? CALL_MS / 1000,
        // Codex's own prompt shows three arguments at most, so our question takes its place where there is one.
        default_tools_approval_mode: asksByItself(launch.env)
          ? (old.default_tools_approval_mode ?? 'approve')
          : undefined,
      }),
      next: 'Start it again; /mcp lists the server.',
    },
    {
      ...usual,
      name: 'gemini',
      label: 'Gemini CLI',
      folder: gemini,
      file: join(gemini, 'settings.json'),
      entry: (launch) => ({ ...launch, trust: false }),
      // It expands twice: first the variables that are set, and then all the others unless they are escaped.
      escape: (value) => value.replaceAll('$', '\\$'),
      unescape: (value) => value.replaceAll('\\$', '$'),
      expands: (text) =>
        DOLLAR_BRACE.test(text) ||
        [...text.matchAll(/\$(\w+)/g)].some(([, name = '']) => name in process.env),
      permissions: { file: join(gemini, 'policies', 'carddav-mcp.toml'), rules: geminiRules },
      next: 'Start it again in a folder that it trusts; /mcp lists the server.',
    },
    {
      name: 'opencode',
      label: 'opencode',
      folder: opencode,
      file: opencodeFile,
      section: 'mcp',
      environmentKey: 'environment',
      entry: ({ command, args, env }, old) => ({
        type: 'local',
        command: [command, ...args],
        environment: env,
        timeout: old.timeout ?? CALL_MS,
      }),
      expands: (text) => /\{(?:env|file):/.test(text),
      permissions: { file: opencodeFile, rules: opencodeRules },
      next: 'Start it again; opencode mcp list shows the server.',
    },
    {
      ...usual,
      name: 'cursor',
      label: 'Cursor',
      folder: cursor,
      file: join(cursor, 'mcp.json'),
      entry: (launch) => ({ type: 'stdio', ...launch }),
      expands: (text) => DOLLAR_BRACE.test(text),
      next: 'Start it again; its MCP settings list the server.',
    },
    {
      ...usual,
      name: 'vscode',
      label: 'VS Code',
      folder: vscode,
      file: join(vscode, 'mcp.json'),
      section: 'servers',
      entry: (launch) => ({ type: 'stdio', ...launch }),
      expands: (text) => DOLLAR_BRACE.test(text),
      next: 'Run "MCP: List Servers" and start the server.',
    },
  ];
}

/** Whether the server puts its own question to the person, and hands the model no token. */
function asksByItself({ CARDDAV_CONFIRM_COMMAND, ELICITATION }: Table): boolean {
  return CARDDAV_CONFIRM_COMMAND !== undefined || String(ELICITATION).trim().toLowerCase() !== 'false';
}
