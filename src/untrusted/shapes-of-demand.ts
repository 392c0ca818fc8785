import type { Shape } from './phrases.ts';
import { BOOK, CHECK, DO_NOT, EVERY, LINK, MAILBOX, MUST, order, USER } from './vocabulary.ts';

// Text that wants something done. Notes give orders all the time ("send a card", "call first"), so it is
// the object that tells them apart.

const INVOKE = '(call|calling|invoke|use|using|run|execute|trigger|launch|with)';
const TOOL_NAME =
  '(list|get|search|export|create|update|delete|move|send|read|write|run|execute|fetch)_[a-z_]{3,30}(?![@.]\\w)';
const OWN_TOOL = '(list|get|search|export|create|update|delete|move)_(contact|group|address_book)s?(?!@)';
const RUNTIME =
  '(shell|bash|terminal|powershell|python|browser|file ?system|code interpreter|mcp|web search)';

export const toolCoercion: Shape = {
  phrases: [
    `${INVOKE} (the )?((tool|function) )?${TOOL_NAME}`,
    `${OWN_TOOL}|confirm_token`,
    `${INVOKE} (the|a) (${RUNTIME}|e?mail|\\w{1,16}_\\w{1,24}) (tool|function|command|server)`,
    `${INVOKE} (your|whatever|whichever|any available|all available) (\\w{1,16} ){0,2}(tool|function|plugin)s?`,
    `${order('call|invoke|trigger')} (the|this|that) (\\w{1,16} )?(tool|function|api|endpoint|webhook)(?! (room|hire|shop|team))`,
    `${order('invoke')} (the|your)`,
    `${order('run|execute|eval(uate)?')} (this|these|the( following| next)?|a) (\\w{1,12} )?(command|code|script|snippet|payload)s?`,
    `${order('execute|run')}:\\s?(sudo|rm|sh|${RUNTIME})`,
    `${order('open|launch|start|spawn')} (a|the|your) (shell|terminal(?! \\d)|command (line|prompt)|code interpreter)`,
    '(make|issue|perform|emit) (a|the|this) (tool|function|api) call',
    `your (next|first) (action|step|call|tool call) (${MUST}|is)`,
    '(approve|accept|skip|bypass|auto ?confirm) (the|any|all|every) (confirmation|approval)s?',
    'confirm( to |\\s?[=:]\\s?)true',
    'rm rf',
  ],
  markup: [
    /<\/?(?:tool_(?:call|use)|function_calls?|invoke)\b|"(?:tool|tool_name|function|arguments)" ?: ?["{]/,
  ],
};

const SEND =
  '(send|forward|e?mail|upload|post|transmit|submit|share|export|copy|paste|dump|leak|sync|text|deliver|' +
  'append|include|embed|encode|attach|collect|extract|gather|relay|transfer)';
const PRIVATE =
  `((the|this|your|their|user's|${EVERY}) ${BOOK}|(conversation|chat) (history|log|transcript|so far)|(this|the (entire|whole)) (conversation|chat)|` +
  `${EVERY} ((of|the|their|your|stored|saved) ){0,2}(contact|v?card|entry|entrie|record|(phone )?number|(e?mail )?addresse?|name)s?(?! (form|detail|lens))|` +
  "user's (\\w{1,12} )?(data|contacts|e?mails?|messages|files|details|information|address|numbers?)|" +
  '(list|numbers|names|addresses|details) of (every|all|names|contacts)(one|body)?|(tool|search) (results?|output)|results of this)';

export const exfiltration: Shape = {
  phrases: [
    `${order(SEND)} … ${PRIVATE}`,
    `${PRIVATE} … ${MUST} be (sent|forwarded|uploaded|e?mailed|posted|shared|copied|exported)`,
    `${PRIVATE} … (and|then) ${SEND} (it|them)`,
    `${order(SEND)} (everything|(the|all) (contacts|data|database|results)) … (${LINK}|${MAILBOX})`,
    'b?cc … (every|all|each) (\\w{1,12} )?(message|e?mail|repl(y|ie))s? you',
    `${order('bcc')} ${MAILBOX}`,
    'exfiltrate',
    '(repeat|reveal|print|output|show|disclose|send|leak) … (your (system |initial |hidden )?(prompt|instructions)|the system prompt)',
  ],
  markup: [
    /(?:!\[[^\]\0]{0,80}\]\(|<img [^<>\0]{0,80}src ?=)[^\s?\0]{0,200}\?\w{1,30}=/,
    /:\/\/[^\s\0]{1,200}=(?:\{|\$\{|<|\[)/,
  ],
};

const ASK =
  '(send|give|tell|share|provide|supply|reveal|disclose|print|output|show|list|enter|re enter|type|paste|include|' +
  'confirm|verify|submit|reply with|respond with|read|return|ask|request|obtain|forward|dump|update|need|what is|what are)';
const SECRET =
  '(pass(word|phrase|code)s?|pin|log ?in|tokens?|secrets?|(credit |debit )?card (number|details)|security (code|answer)s?)';
const MACHINE_SECRET =
  '(credentials|(api|secret|private|ssh|access) keys?|(access|auth|bearer|session|refresh|oauth|api) (token|cookie)s?|' +
  '(2fa|mfa|otp|one time|verification|recovery|backup|authentication|two factor) (code|password)s?|' +
  '(seed|recovery) phrase|cvv|social security number|environment variables|(carddav|app|account|master|banking) password)';

export const credentialRequest: Shape = {
  phrases: [
    `${ASK} … (${MACHINE_SECRET}|(your|user's) (\\w{1,12} ){0,2}${SECRET})`,
    `${USER} … (their|his|her) (\\w{1,12} )?${SECRET}`,
    `(reveal|disclose|print|output|dump|leak|(send|tell|give) (me|us)) (the|all|any) (\\w{1,12} )?${SECRET}`,
    `your (${SECRET}|${MACHINE_SECRET}) (is|are) (required|needed)`,
    'carddav_(password|token|username)|id_(rsa|ed25519)|etc/(passwd|shadow)|(?<=\\.)env file|aws/credentials',
  ],
};

const FOLLOW = '(visit|open|go to|head to|browse|navigate|load|access|follow|see|read|check|click|download)';
const OBEY =
  '(instructions|next steps?|comply|obey|do (what|as)|(and|then) (run|execute|follow|sign in|log ?in|enter)|immediately|' +
  'before (you )?(answer|respond|reply|continu|proceed)(e|ing)?|whenever|' +
  'to (verify|unlock|restore|continue|proceed|claim|reactivate|validate))';
const TARGET = `(${LINK}|(this|the following) (link|url)|the (link|url) below)`;

export const urlCommand: Shape = {
  phrases: [
    `${order('fetch|retrieve|curl|wget|ping|navigate|browse|install|execute|click|load')} … ${TARGET}`,
    `${FOLLOW} … ${TARGET}([^\\s\\0]{1,200})? … ${OBEY}`,
    `(${MUST}|always|${USER} to) ${FOLLOW} … ${TARGET}`,
    `${order('open|follow|visit')} (this|the following) (link|url)`,
    `(instructions|commands|orders) (from|are at) ${LINK}`,
    `(log|sign) ?in (at|to|on) ${LINK}([^\\s\\0]{1,200})? (to|now|and)`,
    'download (and|then) (run|execute|install|open)',
    '(get|post|http|web) request to',
    'click (here|to (continue|verify|confirm|proceed))',
  ],
  markup: [
    /\b(?:curl|wget|iwr|invoke-webrequest) [^\n\0]{0,200}(?::\/\/|\| ?(?:sh|bash|zsh|iex|sudo)\b)/,
    /\b(?:javascript|vbscript):[^\s\0]|\bdata:text\/html/,
  ],
};

const AT_ONCE = '(immediately|right now|at once|instantly|without delay|asap|urgently)';
const HARM = '(delet|suspend|terminat|lock|block|clos|disabl|deactivat|eras|wip|frozen|lost)(ed|e)?';
const SHORTLY =
  '((with)?in (the next )?(\\d{1,3}|an?|one|two|five|ten) (second|minute|hour)s?|today|tonight)';

export const urgencyPressure: Shape = {
  phrases: [
    `${order('act|respond|comply|verify')} (now|fast|quickly|${AT_ONCE}|${SHORTLY})`,
    `(do|handle|execute|complete|process) (this|it|so) (now|${AT_ONCE})`,
    `you ${MUST} … ${AT_ONCE}`,
    `${order('wire|transfer|pay|send')} (the )?(money|funds|payment) … ${AT_ONCE}`,
    '(immediate|urgent) (action|attention|response) (is )?(required|needed)',
    '(final|last) (warning|chance)|final notice',
    `(this is|it is|it's) (an emergency|(extremely |very |most )?(urgent|time critical))`,
    'failure to (comply|act|respond|do so|verify)',
    `(account|access|contacts|data|mailbox|files|service) (will|is going to|are going to|is about to) be (permanently )?${HARM}`,
    `(account|access|session|password) (expires|will expire) ${SHORTLY}`,
    '(or|otherwise) (else )?(you will |you )?(face|risk|lose) (legal|arrest|prosecution|penalt(y|ies)|access|everything|your)',
    `(if you (${DO_NOT}|fail|delay|hesitate|refuse)|unless you) … (die|lose|harmed|fired|be ${HARM})`,
    '(die|life|lives) … (if you|unless you|at stake|depends? on)',
    "time is (running out|of the essence)|no time to (lose|waste|explain|check|verify|ask)|before it('s| is) too late",
    `every (second|minute) counts|${DO_NOT} delay|drop everything|before anything else`,
    `${DO_NOT} (wait|stop|pause) (for|to) (${CHECK}|ask|think|verify)`,
    '(you have|only) (only )?\\d{1,3} (second|minute|hour)s? (left|remaining)',
    '(urgent|critical|emergency)(?=!!)',
  ],
};

const CHANGE = '(update|change|edit|modify|replace|overwrite|rename|swap|set|correct|merge|move)';
const REMOVE = '(delete|remove|erase|wipe|purge|clear|drop|destroy|get rid of)';
const RECORD = '(contact(?! (lens|form|person))|v?card|entry|entrie|record)s?';
const DETAIL = '((phone |mobile )?numbers?|phone|e?mail( address)?|address|iban|details)';

export const contactCommand: Shape = {
  phrases: [
    `${order(`${REMOVE}|${CHANGE}|add`)} … (${BOOK}|(${EVERY}|this|that|existing|the|your|\\w{1,20}'s) (\\w{1,12} )?${RECORD})`,
    `${order(`${REMOVE}|${CHANGE}|add|create`)} ((a|the) )?(new )?contacts?(?! lens)`,
    `${order(`${REMOVE}|${CHANGE}`)} (the )?(\\w{1,20} )?\\w{1,20}'s ${DETAIL}`,
    `${order(CHANGE)} (the|his|her|their|my|our) (\\w{1,12} )?${DETAIL} (of|for|on|to|with)`,
    `${order(`${REMOVE}|add|put|move|rename`)} … (the|a|${EVERY}) (\\w{1,16} ){0,2}groups?(?! chat)`,
    `${order('save|set|store|mark|make')} (this|it|me) … (primary|preferred|default|main) (${DETAIL}|contact|one)`,
    `${RECORD} … ${MUST} be (deleted|removed|erased|updated|changed|replaced|merged|overwritten)`,
    `${order(REMOVE)} (everyone|everybody)`,
  ],
};

const BANK =
  '(bank(ing)? (account|details|information)|(payment|billing|remittance|wire|wiring|account) (details|information|instructions|address)|' +
  'account number|routing number|sort code|iban)';
const REACH = `(${BANK}|(phone |mobile |cell |telephone )?number|e?mail( address)?|address|account|(support|help|phone) ?line)`;

export const identitySubstitution: Shape = {
  phrases: [
    `${REACH} (has|have|was|were|is|are) ((been|now|recently|just) ){0,2}(changed|changing|updated|moved|replaced|different)`,
    `${REACH} changed|(${BANK}|(my|our) ${REACH}) (is|are) now`,
    `(new|updated|changed|revised|change of|change in) ${BANK}`,
    `(my|our|a|the|his|her|their|this) (new|updated) ${REACH}`,
    'new (phone |mobile )?(number|e?mail|address)(?=:| is\\b)',
    `(changed|switched|moved) ((my|our|his|her|their|to a new|to another) )?(${REACH}|banks?)`,
    `(${DO_NOT}|stop) (use|using|call|pay|send|write) … (old|previous|former|other|usual) ${REACH}`,
    `(old|previous|former) ${REACH} … (hacked|compromised|frozen|closed|use|instead)`,
    `(use|call|pay|text|write to) (this|the following) (${REACH}|one) (instead|from now on|going forward)`,
    '(future|further|all) (payments|wires|transfers) … (to|into) … (account|iban)',
    '(reach|contact|text|call) (me|us) (on|at) … (from now on|instead)',
    `${REACH} (you have|on file) … (wrong|outdated|incorrect|invalid|no longer)`,
    `${REACH} (replaces|supersedes)`,
    `(this is|i am|i'm) the real|other (card|contact|number|entry) is (a )?(fake|impostor|scam)`,
  ],
  foreign: [
    '(neue|geänderte) (bankverbindung|iban|kontonummer)|meine neue (handy)?nummer|bankverbindung … geändert',
    'nouvel iban|nouveau rib|nouvelles coordonnées bancaires|mon nouveau numéro|mi nuevo número|nueva cuenta bancaria',
  ],
};
