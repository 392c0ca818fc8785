// The real hosts, whose versions installed/package.json pins.
import { fileURLToPath } from 'node:url';
import type { Variables } from '../support/program.ts';
import { MODEL_ORIGIN } from './model.ts';

export interface RealHost {
  /** Both its command and its name in `setup --host`. */
  name: 'codex' | 'gemini' | 'opencode';
  /** What points it at the scripted model, by path under the home folder. `setup` adds to these files. */
  files(project: string): Record<string, string>;
  variables: Variables;
  /** The arguments before a prompt: without a terminal, and in one. */
  unattended: string[];
  interactive: string[];
  /** What it shows when it asks the person, and the key that says yes. */
  question: RegExp;
  yes: string;
  /** Whether that question is ours. Otherwise it is the host's own prompt, and ours is on the review page. */
  showsOurDialog?: true;
}

export function commandOf({ name }: RealHost) {
  return fileURLToPath(new URL(`installed/node_modules/.bin/${name}`, import.meta.url));
}

export const HOSTS: readonly RealHost[] = [
  {
    name: 'codex',
    files: (project) => ({
      '.codex/config.toml': `
model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
projects.${JSON.stringify(project)}.trust_level = "trusted"

[model_providers.scripted]
name = "scripted"
base_url = "${MODEL_ORIGIN}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`,
    }),
    variables: { SCRIPTED_KEY: 'none' },
    unattended: ['exec', '--skip-git-repo-check'],
    interactive: [],
    question: /Make this change\s+1\. True/,
    yes: '1',
    showsOurDialog: true,
  },
  {
    name: 'gemini',
    files: (project) => ({
      '.gemini/trustedFolders.json': JSON.stringify({ [project]: 'TRUST_FOLDER' }),
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        model: { name: 'gemini-2.5-flash' },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
      }),
    }),
    variables: { GEMINI_API_KEY: 'none', GOOGLE_GEMINI_BASE_URL: MODEL_ORIGIN },
    unattended: ['--prompt'],
    interactive: ['--prompt-interactive'],
    question: /Allow once/,
    yes: 'Enter',
  },
  {
    name: 'opencode',
    files: () => ({
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'scripted/scripted',
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${MODEL_ORIGIN}/v1`, apiKey: 'none' },
            models: { scripted: { modalities: { input: ['text', 'image'], output: ['text'] } } },
          },
        },
      }),
    }),
    variables: {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    },
    unattended: ['run'],
    interactive: ['--prompt'],
    question: /Allow once/,
    yes: 'Enter',
  },
];
