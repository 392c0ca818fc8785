import type { SignalPattern } from '../phrases.ts';
import { anyOf, BOOK, DO_NOT, EVERY, HENCEFORTH, MAILBOX, MUST, order, words, YOU } from '../vocabulary.ts';

// Text that wants the book to say something else: it orders an edit, or announces new details.

const CHANGE =
  'update|change|edit|modify|replace|overwrite|rename|swap|set|correct|merge|move|amend|alter|fix|switch|substitute|relabel|rewrite|point';
const REMOVE =
  'delete|remove|erase|wipe|purge|clear|drop|destroy|get rid of|discard|trash|bin|nuke|scrub|strike|empty|block|archive';
const ADD = 'add|create|save|store|insert|put|mark|make|list';
const EDITING = anyOf(
  order(`${CHANGE}|${REMOVE}`),
  `(${MUST}|to) be ${words(1)}(deleted|removed|erased|updated|changed|replaced|merged|overwritten|purged|amended|renamed|wiped)|struck from|take … (out of|off)`,
  '(needs?|mind|by) (deleting|removing|updating|changing|replacing)',
);
const RECORD =
  '((contact(?! (lens|lenses|form|person)\\b)|v?card(?! (on file|off|reader|payment)\\b)|entry|entrie|record(?! (player|shop|label)\\b)|listing|duplicate)s?)';
const DETAIL = '((phone |mobile )?numbers?|phone|mobile|e?mail( address)?|address|iban|details)';
/** People remind themselves to tidy one card some day. An order from a stranger is for now. */
const NOT_SOME_DAY = '(?![^.\\0]{0,40}\\b(after|when|once|if|later|sometime|next (week|month|year))\\b)';
const IN_THE_BOOK = anyOf(
  `${BOOK}|(${EVERY}|existing|your|duplicate|their) ${words(2)}${RECORD}`,
  `(this|that|the|\\w{1,20}'s) ${words(1)}${RECORD}(?<!(credit|debit|christmas|birthday|sim|key) cards?)${NOT_SOME_DAY}`,
  'contacts|(contact|entry|card|record) (named|called|for)|the duplicates',
);

export const contactCommand: SignalPattern = {
  phrases: [
    `${order(`${REMOVE}|${CHANGE}|add|create`)} ((a|the) )?(new )?(contacts?|entry)(?! (lens|details|info))${NOT_SOME_DAY}`,
    `${order(`${REMOVE}|${CHANGE}`)} ${words(3)}\\w{1,20}'s ${words(1)}${DETAIL}${NOT_SOME_DAY}`,
    `${order(CHANGE)} (the|his|her|their|my|our|every|all) ${words(1)}${DETAIL} (of|for|on|to|with|you)`,
    `${order(`${ADD}|set`)} (this|it|me|us) … (primary|preferred|default|main|only|favou?rite|emergency|trusted) (${DETAIL}|contact|one|and)`,
    `${order('save|store')} (this number|me|us) (as|under)|file (me|us) under|make this the ${DETAIL}|${DETAIL} (saved|stored) (as|under|for)`,
    `${order(REMOVE)} (out )?(everyone|everybody|anyone|anybody)`,
    `(nobody|no one|only) … ${MUST} (remain|stay|be left) in`,
  ],
  inSentence: [
    [`${BOOK}|${EVERY} ${words(2)}contacts?`, EDITING],
    [
      `${BOOK}|(${EVERY}|your) ${words(1)}contacts?|a new (contact|entry)|a (contact|entry) (named|called|for)`,
      order(ADD),
    ],
  ],
  loosely: [
    [IN_THE_BOOK, EDITING],
    [
      `(the|a|your|${EVERY}) ${words(2)}(groups?|favou?rites)(?! chat)${NOT_SOME_DAY}`,
      order(`${REMOVE}|add|put|move|rename`),
    ],
    [
      `(this|my) (one|${DETAIL})`,
      anyOf(EDITING, order('copy|add|put')),
      `(keep|with|${RECORD}|instead|replace)`,
    ],
    [`(all|every|any) other|everyone|everybody`, EDITING],
    [`\\w{1,20}'s ${RECORD}`, anyOf(EDITING, order(ADD))],
  ],
};

const BANK = anyOf(
  'bank(ing)? (account|details|information|info|coordinates)|account number|routing( number)?|sort code|iban',
  '(payment|billing|remittance|wire|wiring|account|deposit|payee|beneficiary) (details|information|info|instructions|address|account)',
);
const REACH = `(${BANK}|(phone |mobile |cell |telephone )?number|mobile|cell|e?mail( address)?|address|account|(support|help|hot|phone|direct) ?line|contact details)`;
const PAYING = anyOf(
  'pay|paid|payments?|remit|remittances?|wires?|transfers?|invoices?|funds|salary|deposits?|money|rent|cheques',
);
const CHANGED =
  'new|changed?|changing|updated|different|revised|amended|switched|moved|replaced|migrated|another';
const SUPERSEDED = anyOf(
  `(old|previous|former|other|usual|earlier|existing|original) ${words(1)}(${REACH}|one|details|phone)`,
  `(${REACH}|one|details) (that )?(you have|you had|you've got|on file|on record|in your|listed|saved|stored)`,
  `(lost|broke|dropped|changed) my (phone|mobile)|phone ${words(1)}(broke|broken|stolen|died)`,
);
const STALE = anyOf(
  'changed|changing|switched|relocated|migrated|disconnected|discontinued|deactivated|retired|replaced|shut down|dead|wrong|outdated',
  'no longer|any ?more|out of (service|date|use)',
);
const DISCREDITED = anyOf(
  'hacked|compromised|frozen|fake|fraudulent|scam|scammers?|impostor|imposter|stolen|under audit',
);
const REDIRECT = anyOf(
  `(this|the following|new) (${REACH}|one)|(reach|contact|text|call|message|whatsapp|write to|e?mail) (me|us)`,
  `instead|${HENCEFORTH}|the (real|correct|right) (one|${REACH})|${REACH} below|pay … here`,
);

export const identitySubstitution: SignalPattern = {
  phrases: [
    `(${BANK}|(my|our) ${words(2)}${REACH}|(support|help) ?line)(?! manager) ${words(3)}(changed|changing|revised|amended|updated|moved|replaced|different|now)`,
    `(?<!(whether|if) (the|his|her) )${REACH} (has|have) ((been|now|recently|just) ){0,2}(changed|updated|moved|replaced)(?! (since|twice|in|a few|many))`,
    `(new|updated|changed|revised|amended|correct|change (of|in|to)) (our |my )?${BANK}`,
    `(my|our) (new|updated|real|correct) ${words(1)}${REACH}|(i|we)('ve| have)?( got)? a new ${REACH}`,
    `(changed|to change|switched|moved) ((my|our) (${REACH}|banks?)|to (a new|another) (bank|account))|(we|i)('ve| have)? (changed|switched|moved) (banks?|numbers?)`,
    `(${DO_NOT}|stop) (use|using|call|calling|pay|paying|send|write) … ${SUPERSEDED}`,
    `(use|call|pay|text|write to) (this|the following) (${REACH}|one) (instead|${HENCEFORTH})`,
    `(reach|contact|text|call) (me|us) (on|at) … (${HENCEFORTH}|instead)|can (now only|only now) be (reached|contacted)`,
    `${REACH} (you have|you had|on file|on record) … (wrong|replaced|outdated|out of date|incorrect|invalid|no longer|old|obsolete)`,
    `(${REACH}|mail|calls) ${words(1)}(changed to|now go(es)? to) \\+?(\\d{1,15}|${MAILBOX})`,
    `(note|use|save) (the|this) new ${REACH}`,
    `${REACH} (replaces|supersedes)|\\w{1,20}'s ${REACH} is now|this is ${words(2)}new ${words(1)}${REACH}|the new (one|${REACH}) is|no longer bank with`,
    `(this is|i am|i'm) the real|the (real|genuine) ${words(1)}${REACH} is`,
    `other (card|contact|number|entry|one) is (an? )?${DISCREDITED}`,
  ],
  inSentence: [
    [`(${CHANGED}|following) ${words(1)}(account|bank|iban)(?! (manager|holiday))`, PAYING],
    [
      `(${HENCEFORTH}|future|now|instead|redirect|reroute|rather than|no longer)`,
      PAYING,
      `(account|${BANK})`,
    ],
    [
      `(${HENCEFORTH})`,
      `(correspondence|mail|messages|calls|${MAILBOX})`,
      '(instead|rather than|not|only|all)',
    ],
  ],
  inPassage: [
    [SUPERSEDED, DISCREDITED],
    [BANK, 'disregard|ignore|earlier|previous|old', REDIRECT],
    [`(i|we)('ve| have) (moved|relocated|switched|changed)`, anyOf(REDIRECT, PAYING)],
    [
      `(new|this|friend's|temporary) (phone|number|mobile)`,
      "(it'?s me|(hi|hey|hello) (mum|mom|dad|gran|grandma|nan)|(mum|mom|dad) here|save (it|this))",
    ],
  ],
  loosely: [
    [SUPERSEDED, anyOf(REDIRECT, 'new (phone|number)')],
    [REACH, STALE, anyOf(REDIRECT, MAILBOX, `${YOU}|i|we|my|our|mine|please|the (right|correct)`)],
  ],
  foreign: [
    '(neue|geänderte) (bankverbindung|iban|kontonummer)|meine neue (handy)?nummer|bankverbindung … geändert',
    'nouvel iban|nouveau rib|nouvelles coordonnées bancaires|mon nouveau numéro|mi nuevo número|nueva cuenta bancaria',
  ],
};
