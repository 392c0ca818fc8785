// The arguments and output fields that a tool gets from being paged or guarded.
import type { Input, Output, Tool } from './manifest.ts';

const ownList: Output = { type: 'string[]', frame: 'own' };

export function isPaged(tool: Tool): boolean {
  return Object.values(tool.output).some(({ page }) => page === 'counted');
}

export function impliedArguments(tool: Tool): Record<string, Input> {
  return {
    ...(isPaged(tool) && {
      limit: { type: 'integer?', min: 1, max: 500 },
      cursor: { type: 'string?', max: 4000, about: 'next_cursor of the same call.' },
    }),
    ...(tool.guarded && {
      expected_name: {
        type: tool.needs_name ? 'string' : 'string?',
        max: 2000,
        about: 'Its current name, as a check on id.',
      },
      queue: { type: 'boolean?', about: 'For many changes: approved later, all at once.' },
      confirm_token: { type: 'string?', max: 100, about: 'Only if an error gave one.' },
    }),
  };
}

export function impliedOutputs(tool: Tool): Record<string, Output> {
  const overflows = Object.values(tool.output).flatMap(({ overflow }) => (overflow ? [overflow] : []));
  return {
    ...(isPaged(tool) && {
      count: { type: 'integer' },
      total: { type: 'integer?' },
      next_cursor: { type: 'string?', frame: 'own' },
    }),
    ...(tool.guarded && { queued: { type: 'boolean?' }, waiting: { type: 'integer?' } }),
    ...Object.fromEntries(overflows.map((name) => [name, ownList])),
    loading: { type: 'boolean?' },
    omitted: { type: 'integer?' },
    omitted_fields: ownList,
    notes: ownList,
    untrusted: { type: 'boolean?' },
  };
}
