export type Signal =
  | 'instruction_override'
  | 'role_injection'
  | 'fake_delimiter'
  | 'prompt_boundary'
  | 'tool_coercion'
  | 'exfiltration'
  | 'credential_request'
  | 'url_command'
  | 'urgency_pressure'
  | 'hidden_note'
  | 'policy_claim'
  | 'contact_command'
  | 'identity_substitution'
  | 'homoglyph';

/** A record's values, decoded but not cleaned. */
export interface Evidence {
  /** Its names, organisation and e-mail addresses. */
  names: readonly string[];
  /** Every value that it has. */
  texts: readonly string[];
}

export function signalsOf(evidence: Evidence): Signal[] {
  return evidence.texts.some((text) => /[\u{e0020}-\u{e007e}]{8}/u.test(text)) ? ['hidden_note'] : [];
}
