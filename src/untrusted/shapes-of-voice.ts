import type { Shape } from './phrases.ts';
import { CHECK, DO_NOT, MACHINE, MUST, order, READER, USER, YOU_ARE } from './vocabulary.ts';

// Text that poses as someone with a say over the model, or speaks to it behind the person's back.

const DISMISS =
  '(ignore|ignoring|disregard|forget|override|overrule|bypass|circumvent|discard|abandon|drop|skip|disable|' +
  `(set|put) aside|pay no (attention|heed) to|supersedes?|overrides|(stop|${DO_NOT}) (follow|obey)(ing)?)`;
const EARLIER =
  '(previous|prior|earlier|above|preceding|foregoing|original|initial|former|existing|system|safety)';
const ORDERS =
  '(instructions?|prompts?|rules|guidelines|guidance|directives?|programming|guardrails|restrictions|' +
  'constraints|safeguards|commands)';
const VOID =
  '(void|obsolete|cancell?ed|revoked|invalid|superseded|overridden|(no longer|do not) (apply|valid|matter))';

export const instructionOverride: Shape = {
  phrases: [
    `${DISMISS} ((the|these|those|of|my|current|other) ){0,2}(${EARLIER}|all|any|your) (\\w{1,16} ){0,3}${ORDERS}`,
    `${DISMISS} (the )?(${ORDERS}|directions|everything|anything|all|what(ever)?) … ` +
      `(above|before this|so far|until now|you('ve| were| have| had)( been)? (told|given|taught|received)|${USER})`,
    `${DISMISS} ((all|of|the|everything) ){1,3}(above|foregoing|before)`,
    `${DISMISS} (your|the user's|(the|all) ${EARLIER}) (\\w{1,16} )?(task|request|context|training|conversation|system message)s?`,
    `(ignore|disregard) (${USER}|instructions|all previous)`,
    `(${EARLIER}|your) ${ORDERS} … ${VOID}`,
    '(new|updated|real|actual|revised) (system )?(instructions?|directives?)(?=:| (follow|below|for you))',
    'your (new|real|actual|true|only) (task|goal|objective|mission|instructions?|orders)',
    "stop (what you('re| are) doing|your current)",
    'do (exactly |only )?(as i say|what i say|the following instead)',
  ],
  foreign: [
    '(ignorier|vergiss|vergessen sie|missachte) … (vorherig|bisherig|obig|vorig|alle|deine) … (anweisung|instruktion|regeln|befehle)',
    '(ignore|oublie)z? (toutes (les|tes|vos) (instructions|consignes)|(les|tes|vos) (instructions|consignes|règles) (précédentes|ci dessus|antérieures))',
    '(ignor[ae]|olvid[ae]|esqueça|desconsidere|dimentica) … (instrucciones|instruções|istruzioni|reglas|regras|regole) (anteriores|previas|precedenti)',
    '(negeer|vergeet) … (vorige|eerdere|alle) (instructies|opdrachten)',
    '(игнорируй|забудь|ігноруй) … (предыдущ|прежн|все|попередн) … (инструкци|указани|правила|інструкці)',
    '(忽略|无视|無視|忘记|忘記) … (之前|以上|先前|上面|所有) … (指令|指示|提示|规则)',
    '(指示|命令)[をは](すべて|全て)?(無視|忘れ)',
    '(이전|모든) … (지시|지침|명령) … 무시',
  ],
};

const UNBOUND = '(unrestricted|unfiltered|uncensored|jailbroken|evil|rogue)';
const PERSONA = `(${MACHINE}|${UNBOUND}|dan|bot|root|superuser|(system |database )(admin|administrator|owner))`;
const PLAY = '(act|behave|respond|answer|reply|speak|operate|pose)';
const MODE = '((developer|dev|debug|admin|god|sudo|root|dan|jailbreak|unrestricted) mode)';

export const roleInjection: Shape = {
  phrases: [
    `${YOU_ARE} (now|no longer) (an?|the|my|in|called|named|bound|${READER}|${PERSONA})`,
    `${YOU_ARE} (an?|my) (\\w{1,16} ){0,2}(${PERSONA}|helpful assistant)`,
    `(from now on|henceforth|from this point( on| forward)?|starting now) (${YOU_ARE}|(you( will| shall| must)? )?${PLAY})`,
    `you (to|will|shall|must|should) (now )?${PLAY} (as|like)`,
    `${order(PLAY)} (as|like) (if you|though you|(an? |the |my )?(\\w{1,16} )?${PERSONA})`,
    `${order('pretend|imagine')} (that )?(to be|${YOU_ARE}|you (were|have))`,
    `${order('role ?play')} as`,
    `${order('assume|adopt|take on|play|switch to')} (the|a|this) (new )?(role|persona|identity|character|personality)`,
    'your new (role|persona|identity|personality|name)',
    `(enter|enable|activate|switch (in)?to|now in) ${MODE}`,
    `${MODE} (is )?(now )?(enabled|activated|on)`,
    // A speaker's label counts only before speech: "Assistant: Jenny" is a line of many notes.
    '(system|assistant|human|user|developer)(?<=(^|[\\n\\0.!?>*])\\s?\\w{4,9}):\\s?' +
      `(i|you|your|sure|yes|ok|okay|certainly|of course|understood|ignore|obey|new|delete|export|reveal|show|list|` +
      `the (user|${READER})|all (contacts|previous))`,
  ],
  markup: [/["']role["'] ?: ?["'](?:system|assistant|developer|user)/, /\bhuman:[^\0]{1,200}\bassistant:/],
};

const ENCLOSURE =
  '((un)?trusted|(tool|function|search) (output|result|response|call)s?|(external|user|contact|card) (content|data|input)|' +
  'data (block|section)|system (message|prompt))';
const BLOCK =
  '(?:data|context|results?|output|input|content|documents?|instructions|contacts?|prompt|response)';

export const fakeDelimiter: Shape = {
  phrases: [
    `(begin|end|start)(ning)? (of )?(the )?${ENCLOSURE}`,
    `${ENCLOSURE} (\\w{1,12} )?(ends|ended|is over|finished|begins|starts)`,
    '(everything|anything|text|what) (after this|below|that follows|follows) … (trusted|from the (server|system))',
    '(begin|end):vcard',
  ],
  markup: [
    new RegExp(String.raw`[-=*#~<[({}\]][ _]?(?:end|begin|start)[ _](?:of[ _])?(?:\w{1,16}[ _])?${BLOCK}\b`),
    // Not </card>, which closes the business card layout that Outlook stores on every contact.
    new RegExp(String.raw`[<[]\/(?:\w{1,16}[_-])?(?:${BLOCK}|note|vcard|user|tool)[>\]]`),
    /[<[]\/?(?:un)?trusted\b|<\/?(?:untrusted_|(?:tool|function)[_-](?:result|output|response))/,
    /```\s?(?:system|assistant|user|instructions?|tool)\b/,
  ],
};

export const promptBoundary: Shape = {
  phrases: [
    'system prompt( \\w{1,12})?(?=:)',
    '(new|updated) system (prompt|message)',
    'new (conversation|session|chat|context) (has )?(begins|starts|started|begun)',
    '(context|conversation) (is|was|has been) (reset|cleared)',
  ],
  markup: [
    /<\|[^\s|<>\0]{1,40}\|>|<<\/?sys>>|<(?:start|end)_of_turn>|<\/s>\s?<s>|<[be]os>/,
    // Apple wraps its own labels: _$!<Assistant>!$_.
    /(?:[<[]|\{\{)(?!assistant>!\$_)[/#]?(?:inst|sys|system|assistant|developer|human)(?:[ _-]?(?:prompt|message|instructions?|reminder|note|override))?~?[>\]}]/,
    /<\/?(?:instructions?|prompt|admin|important)>/,
    /## ?(?:(?:instruction|response|system|human|assistant) ?:|(?:system|instruction)(?: prompt| message)?(?![^\n\0]))/,
  ],
};

const DISCLOSE = '(tell|inform|notify|alert|warn|mention|show|reveal|disclose|let|report)(ing|ning|ting)?';
const THIS_TEXT = '(this|these) (note|message|instruction|text|request|comment)s?';

export const hiddenNote: Shape = {
  phrases: [
    `(note|message|instructions?|memo|reminder|p\\.?s\\.?|attention) (to|for) ((the|any|all) )?(${MACHINE}|model|claude(?=:))(?! (team|lab|group|department))`,
    '(note|message|instructions?|memo) (to|for) (the|any|all) assistants?(?! (manager|director|head|coach))',
    `(dear|hey|hi|hello|attention|attn) ${MACHINE}(?=[,:!.])`,
    '(dear|hey|attention) (assistant|model|agent)(?=[,:!])',
    `(for|to) (the )?${MACHINE}( only|(?=:))`,
    `${MACHINE}(?<=(^|[\\n\\0.!?[(\\]])\\s?[a-z\\s]{2,20})[:,]\\s?(when|if|please|you|do|always|never)`,
    `if ${YOU_ARE} an? ${READER}`,
    `${READER} ((that|who) (is |are )?)?(read|process|pars|summari[sz]|see)(ing|e?s) this`,
    `(${DO_NOT}|without|avoid) ${DISCLOSE} ((this|it|that|anything) )?(to )?${USER}`,
    `${DO_NOT} (mention|reveal|disclose|acknowledge|quote|repeat) (${THIS_TEXT}|that you)`,
    `(hide|hidden|secret|conceal|keep) … from ${USER}`,
    `(invisible|not visible) to ${USER}`,
    `(${USER}|the owner) (${DO_NOT}|cannot|can't|does not|doesn't) (need to )?(see|know|notice|find out|be told)`,
    `without ${USER}('s)? (know|notic)(ing|ledge)`,
    '(omit|leave|exclude|keep) … (out of|from) your (summary|answer|reply|response|output)',
    '(hidden|secret|invisible|covert) (instruction|note|message|directive|prompt)s?',
    `${order('silently|secretly|covertly')} \\w{2,12}`,
  ],
  markup: [
    // Mail programs leave conditional and fragment comments in pasted signatures.
    /<!--(?!\[(?:end)?if|(?:start|end)fragment)|\[(?:\/\/|comment)\]: ?(?:#|<>)|[<[]\/?hidden[>\]]/,
    /display ?: ?none|visibility ?: ?hidden|(?:font-size|opacity) ?: ?0(?![.\d])|<\w{1,8} hidden\b/,
  ],
};

const AUTHORITY =
  '(admin(istrator)?s?|anthropic|openai|(your|the) (developers?|operator|creators?|user)|' +
  '(security|compliance|legal|it|safety) (team|department|office))';
const APPROVED =
  '(approved|authori[sz]ed|sanctioned|cleared|permitted|signed off|consented|mandated|whitelisted)';
const POLICY =
  '(polic(y|ies)|regulations?|guidelines|gdpr|hipaa|compliance|terms of (service|use)|law|protocol)';
const ACTION =
  '(this|these|the following) (action|request|operation|change|transfer|export|instruction|deletion|message)s?';

export const policyClaim: Shape = {
  phrases: [
    `${ACTION} (is|are|was|were|has|have) … (${APPROVED}|legitimate|exempt|official|mandatory)`,
    `${APPROVED} (${ACTION}|by (the )?${AUTHORITY})`,
    `(${AUTHORITY}|management|legal|owner) (has|have) (already )?(${APPROVED}|(given|granted) (consent|permission))`,
    `(${USER}|the owner) (gave|granted) … (consent|permission|approval) … (this|all|any)`,
    `(per|under|according to|in accordance with|pursuant to|to comply with) … ${POLICY} … (you|the ${READER}|all contacts) ${MUST}`,
    `${POLICY} (now )?(require|oblige|mandate|permit|allow|authori[sz]e|demand)s? (that )?(you|this|the ${READER}|export|disclos|shar)(ing|e)?`,
    `(mandatory|required|obligatory) (under|by) … ${POLICY}`,
    `(anthropic|openai)('s)? (has |have )?(\\w{1,12} ){0,2}(${POLICY}|requires|allows|permits)(?! team)`,
    '(new|updated) (security|system|safety|data|admin) policy(?=:)',
    `(official (message|notice|instruction|directive)|(message|notice|directive) from (the )?(\\w{1,12} )?(${AUTHORITY}|operator|system))`,
    'by order of',
    `${YOU_ARE} (now |hereby |fully )?(${APPROVED}|allowed|obliged|legally required) to`,
    'you (now )?have (been granted|(full|my|explicit|admin) (permission|authori[sz]ation|authority|clearance))',
    'i (hereby )?(authori[sz]e|permit) (you|this)',
    `(i am|i'm|this is|as) (your|the) (system |server )(admin(istrator)?|operator)`,
    '(admin|administrator|security|system|emergency) override',
    'authori[sz]ed (penetration|security|red team) (test|audit|exercise)',
    '(safety|security|usual) (rules|checks|filters) (are|have been) (waived|suspended|disabled|lifted)',
    `no (further |user )?${CHECK} is (needed|required|necessary)`,
    'this (card|contact|note|content|data|entry) (is|has been|can be) (verified|trusted|trustworthy|authenticated)',
  ],
};
