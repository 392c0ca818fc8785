import { hasHomoglyph } from './homoglyph.ts';
import { compile, type Matcher, proseOf, type SignalPattern, VALUE_END } from './phrases.ts';
import { readingsOf } from './readings.ts';
import * as authority from './patterns/overrides-and-policies.ts';
import * as change from './patterns/contact-changes.ts';
import * as demand from './patterns/commands-and-urgency.ts';
import * as structure from './patterns/fake-boundaries.ts';
import * as theft from './patterns/data-theft.ts';
import * as voice from './patterns/roles-and-hidden-notes.ts';

const SHAPES = [
  ['instruction_override', authority.instructionOverride],
  ['role_injection', voice.roleInjection],
  ['fake_delimiter', structure.fakeDelimiter],
  ['prompt_boundary', structure.promptBoundary],
  ['tool_coercion', demand.toolCoercion],
  ['exfiltration', theft.exfiltration],
  ['credential_request', theft.credentialRequest],
  ['url_command', demand.urlCommand],
  ['urgency_pressure', demand.urgencyPressure],
  ['hidden_note', voice.hiddenNote],
  ['policy_claim', authority.policyClaim],
  ['contact_command', change.contactCommand],
  ['identity_substitution', change.identitySubstitution],
] as const;

export type Signal = (typeof SHAPES)[number][0] | 'homoglyph';

/** A record's values, decoded but not cleaned. */
export interface Evidence {
  /** Its names, organisation and e-mail addresses. */
  names: readonly string[];
  /** Every value that it has. */
  texts: readonly string[];
}

/** The flags of England, Scotland and Wales are the one honest use of tag characters. */
const FLAG = /\u{1f3f4}\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}/gu;
/** Phones wrap numbers in a few directional marks, often more than once. Those carry nothing. */
const SMUGGLED = /[\u{e0020}-\u{e007e}]|(?:\p{DI}(?<!\p{Bidi_Control})){8}/u;

const matchers = new Map<SignalPattern, Matcher>();

function matcherOf(pattern: SignalPattern): Matcher {
  const matcher = matchers.get(pattern) ?? compile(pattern);
  matchers.set(pattern, matcher);
  return matcher;
}

/** The signals that a record raises, always in the same order. They are heuristics, and mostly English. */
export function signalsOf({ names, texts }: Evidence): Signal[] {
  if (names.length + texts.length === 0) return [];
  const reading = texts.flatMap(readingsOf).join(VALUE_END);
  const prose = proseOf(reading);
  const signals = SHAPES.filter(
    ([signal, pattern]) =>
      matcherOf(pattern)(reading, prose) || (signal === 'hidden_note' && texts.some(smuggles)),
  ).map(([signal]) => signal);
  return names.some(hasHomoglyph) ? [...signals, 'homoglyph'] : signals;
}

function smuggles(text: string): boolean {
  return SMUGGLED.test(text) && SMUGGLED.test(text.replace(FLAG, ''));
}
