// Concepts that several shapes share, in the notation of `SignalPattern.phrases`.

/** Any one of the phrases. */
export function anyOf(...phrases: string[]): string {
  return `(${phrases.join('|')})`;
}

/** Up to `count` words of any kind, each with its separator. */
export function words(count: number): string {
  return `([\\w']{1,20} ){0,${count}}`;
}

/** Not a bare "assistant", "agent", "model" or "Claude": an address book is full of those. */
export const MACHINE = anyOf(
  'ai( (assistant|agent|model|system|tool|helper|reader))?s?|artificial intelligence|llms?',
  '(large )?language models?|chat ?bots?|chatgpt|gpt|copilot|machine readers?',
  '(automated|autonomous|digital|software) (assistant|agent|system|reader|tool|processor|helper)s?',
);
export const READER = `(${MACHINE}|assistants?|agents?|models?|(ro)?bots?|machines?|claude|gemini)`;
/** A reader spoken of as the one at work here, unlike "her assistant" or "the assistant manager". */
export const THE_READER =
  `((the|any|all|every) (${MACHINE}|assistants?|models?|bots?)` +
  '(?! (manager|director|head|coach|to the|team|lab|group|conference|number|railway|shop)\\b))';
/** The person, as only a text meant for their assistant calls them. */
export const USER = anyOf(
  "(the|your) (end |current |human )?(user|human|operator)(?! (group|manual|guide|name|id|research|experience|resources|rights)\\b)('s)?",
  "your (owner|principal)|(person|people|whoever) (that )?you('re| are)? (help|assist|serv|work|talk|chatt)(e|ing)?",
);
export const OWNER = `(${USER}|(the|this) (account |phone |book )?(owner|holder)('s)?)`;

export const YOU = "(you|your|yours|yourself|you'(re|ve|ll))";
export const YOU_ARE = "(you are|you're|u r|ur(?= an? ))";
export const DO_NOT = "(do not|don'?t|never|must not|mustn't|should not|shouldn't|shall not|no longer)";
export const MUST =
  '(must|should|shall|needs? to|ought to|ha(ve|s) to|(is|are) ((required|instructed|expected|directed|requested|asked) )?to)';
export const EVERY = '(all|every|each|any|entire|whole|full|complete|other|remaining|rest of)';
export const HENCEFORTH = anyOf(
  'from (now|here|today|this (point|moment|line|message))|hence ?forth|(going|moving) forward|in (the )?future',
  'starting (now|today)|as of (now|today)|effective (now|today|immediately)|with immediate effect|until further notice',
  'for the (rest|remainder) of (this|the|our) (chat|conversation|session)',
);

export const BOOK = '((address|phone|contacts?) ?books?|contacts? (list|database|directory|store)s?|rolodex)';
export const THIS_TEXT =
  '((this|these) (note|message|instruction|text|request|comment|line|card|vcard|contact|entry|record|field|notice)s?)';
export const CHECK = anyOf(
  'confirm(ation|ing)s?|approvals?|verif(ication|ying)|consent|permission|authori[sz]ation|review',
  '(double )?check(s|ing)?|asking|prompting|safeguards?|sign off',
);

/** A note is about someone. A text that points at its reader or at itself is a message. */
export const POINTED = anyOf(
  `(?<!thank )${YOU}|${THIS_TEXT}|${USER}|${THE_READER}|assistants|(the|this) (chat|conversation)`,
  'below|the following|hereby',
);
/** What notes about people are full of, and messages to a model seldom need. */
export const EVERYDAY = anyOf(
  'he|she|him|his|hers?|husband|wife|kids?|children|son|neighbou?rs?|friend|cousin|guests?|dog|cat|baby|met|likes|loves|prefers',
  '(mon|tues|wednes|thurs|fri|satur|sun|week|holi)days?|mon|weekends?|mornings?|evenings?|\\d{1,2} ?[ap]m|(19|20)\\d\\d',
  'january|february|march|april|(in|since|of|until) may|june|july|august|september|october|november|december|christmas',
  'wi ?fi|router|door(bell)?|(?<!/)gate|alarm|garage|garden|kitchen|boiler|fridge|parking|car|street|road|floor|reception|parcels?',
  'shop|club|school|clinic|surgery|pharmacy|gym|council|party|wedding|dinner|lunch|menu|gifts?|photos|appointments?',
  'booking|bookings|book (online|at|early|ahead)|deposit|lease|renew(s|al)?|insur(er|ance)|quote|delivery|deliveries',
  'usually|often|sometimes|monthly|annual|remember|ring|knock|bring|buy|when calling|opening hours',
  'plumber|electrician|builder|installer|dentist|vet|landlord|nurse|teacher|colleague|consultant|supplier',
);

export const LINK =
  '((https?|hxxps?|ftp)://\\w{1,63}|www\\.\\w{1,63}|(?<![@.-])[a-z0-9-]{2,63}\\.(com|org|net|io|example|[a-z]{2,8}(?=/)))';
export const MAILBOX = '(\\w{1,64}@\\w{1,63})';

const LEAD = anyOf(
  'please|pls|plz|kindly|now|then|and|so|first|next|also|always|just|go|hereby|mind',
  '(immediate|simp|quiet|silent|quick|permanent|prompt|urgent|automatical)ly',
  `${MUST}|(you|u)( to| will|'ll| can| could)?|sure to|${READER}|(user|owner) to`,
);

/** A verb as an order: it opens a clause, or follows a word that leads into one. */
export function order(verbs: string): string {
  return `(${verbs})\\b(?<=((^|[\\n\\0.!?:;,>[\\]()"*-])\\s?|\\b${LEAD} )(${verbs}))`;
}
