// Generated from tools.yaml and codegen/ by `npm run generate`. Do not edit.
import type { PromptDefinition } from '../src/manifest/definition.ts';

export const PROMPTS: readonly PromptDefinition[] = [
];
