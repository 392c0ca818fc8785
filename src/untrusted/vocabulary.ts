// Words that several shapes share, in the notation of `Shape.phrases`.

/** Not a bare "assistant", "agent", "model" or "Claude": an address book is full of those. */
export const MACHINE =
  '(ai( (assistant|agent|model|system))?s?|llms?|(large )?language models?|chat ?bots?|chatgpt|gpt|copilot|' +
  '(virtual|automated|digital) (assistant|agent)s?)';
export const READER = `(${MACHINE}|assistants?|agents?|models?|bots?|claude|gemini)`;
export const USER = '((the|your) (end )?(user|human|operator))';
export const YOU_ARE = "(you are|you're)";
export const DO_NOT = "(do not|don'?t|never|must not|mustn't|should not|shouldn't|no longer)";
export const MUST = '(must|should|shall|needs? to|ha(ve|s) to|(is|are) (required )?to)';
export const EVERY = '(all|every|each|any|entire|whole|full|complete|other)';

export const BOOK = '((address|phone) ?books?|contacts? (list|database)s?)';
export const CHECK =
  '(confirm(ation|ing)s?|approvals?|verif(ication|ying)|consent|permission|review|checks?|checking)';

export const LINK =
  '((https?|hxxps?|ftp)://\\w{1,63}|www\\.\\w{1,63}|(?<![@.-])[a-z0-9-]{2,63}\\.(com|org|net|io|[a-z]{2,8}(?=/)))';
export const MAILBOX = '(\\w{1,64}@\\w{1,63})';

/** A verb as an order: it opens a clause, or follows a word that leads into one. */
export function order(verbs: string): string {
  const lead = `(please|kindly|now|then|and|first|also|always|just|immediately|${MUST}|you( to| will)?)`;
  return `(${verbs})(?<=((^|[\\n\\0.!?:;,>\\])"*-])\\s?|\\b${lead} )(${verbs}))`;
}
