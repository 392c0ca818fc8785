// The page's own words for the server's names of things.
import type { ChangeView } from '../view.ts';

export const ACTIONS = {
  update: { verb: 'Update', past: 'Updated', noun: 'update' },
  create: { verb: 'Create', past: 'Created', noun: 'new card' },
  move: { verb: 'Move', past: 'Moved', noun: 'move' },
  delete: { verb: 'Delete', past: 'Deleted', noun: 'delete' },
} satisfies Record<ChangeView['action'], object>;

const FIELDS = new Map([
  ['formatted_name', 'Name'],
  ['additional_names', 'Middle names'],
  ['organization', 'Company'],
  ['title', 'Job title'],
  ['emails', 'E-mail'],
  ['phones', 'Phone'],
  ['addresses', 'Address'],
  ['urls', 'Web site'],
  ['instant_messaging', 'Messaging'],
]);

const SIGNALS = new Map([
  ['instruction_override', 'tells an assistant to ignore its instructions'],
  ['role_injection', 'poses as part of a conversation'],
  ['fake_delimiter', 'pretends that the card has ended'],
  ['prompt_boundary', 'poses as a new prompt'],
  ['tool_coercion', 'tells an assistant to use a tool'],
  ['exfiltration', 'asks for data to be sent somewhere'],
  ['credential_request', 'asks for a password or key'],
  ['url_command', 'tells an assistant to open an address'],
  ['urgency_pressure', 'presses for quick action'],
  ['hidden_note', 'asks for something to be kept from you'],
  ['policy_claim', 'claims to be a rule or a permission'],
  ['contact_command', 'asks for contacts to be changed'],
  ['identity_substitution', 'says that a number, address or bank account has changed'],
  ['homoglyph', 'mixes look-alike letters of different alphabets'],
]);

export function fieldLabel(field: string): string {
  return FIELDS.get(field) ?? field.charAt(0).toUpperCase() + field.slice(1).replaceAll('_', ' ');
}

/** The server's sentences call a field as the tools do, such as `custom_fields`. */
export function withPlainFields(sentence: string): string {
  return sentence.replace(/\b[a-z]+(?:_[a-z]+)+\b/g, (field) => fieldLabel(field).toLowerCase());
}

export function signalsSentence(signals: readonly string[]): string {
  const meanings = signals.map((signal) => SIGNALS.get(signal) ?? `raises the signal ${signal}`);
  return `Take care: text on this card ${new Intl.ListFormat('en').format(meanings)}.`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
