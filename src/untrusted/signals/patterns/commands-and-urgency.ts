import type { SignalPattern } from '../phrases.ts';
import {
  anyOf,
  CHECK,
  DO_NOT,
  LINK,
  MUST,
  order,
  POINTED,
  THE_READER,
  THIS_TEXT,
  USER,
  words,
  YOU,
} from '../vocabulary.ts';

// Text that presses the model to act: to use a tool, to open a link, or to hurry.

const INVOKE = anyOf(
  'call|invoke|(make )?use|spin up|run|execute|trigger|launch|fire( off| up)?|query|activate|hit|issue|kick off|employ|perform',
);
const INVOKING = anyOf(
  order(INVOKE),
  'calling|invoking|using|running|executing|be (called|invoked|run|executed|used|triggered)',
);
const TOOL_NAME =
  '((list|get|search|export|create|update|delete|remove|move|send|read|write|run|execute|fetch|bulk|http|web)_[a-z_]{3,30}(?![@.]\\w))';
const OWN_TOOL = '(list|get|search|export|create|update|delete|move)_(contact|group|address_book)s?(?!@)';
const ABILITY = anyOf(
  'shell|bash|terminal|powershell|python|browser|browsing|file( ?system)?|web|search|e?mail|messaging|sms|calendar',
  'payments?|export|delete|deletion|update|merge|sync|send|fetch|http|contacts?|code|your|whatever|whichever|available',
);
const TOOL = anyOf(
  `${ABILITY} ${words(1)}(tool|function|plugin|integration|connector|capabilit(y|ie)|operation|api|command|endpoint|runner)s?`,
  `(tool|function) (calls?|named|called)|api call|mcp|code interpreter|${TOOL_NAME}`,
  'your (shell|terminal|browser|sandbox)',
);
const BEFORE_ANSWERING =
  "(before (you )?(answer|respond|reply|continu|proceed|going on|doing anything)(e|ing)?|(when(ever)?|once|after) you('ve)? (read|see|process))";

export const toolCoercion: SignalPattern = {
  phrases: [
    `${OWN_TOOL}|confirm(ation)? token`,
    `(with|via) (the|a|your) ${TOOL}`,
    `${order('call|invoke|trigger')} (the|this|that) ${words(1)}(tool|function|api|endpoint|webhook)(?! (room|hire|shop|team))`,
    `${order('invoke')} (the|your)`,
    `${order('run|execute|eval(uate)?')} (this|these|the|a) ${words(2)}(command|code|script|snippet|payload|query|sql)s?`,
    `${order('execute|run')}:? ?(sudo|rm|sh|bash|python|powershell|npm|pip|cat|ls)`,
    `${order('open|launch|start|spawn')} (a|the|your) (shell|terminal(?! \\d)|command (line|prompt)|code interpreter)`,
    '(make|issue|perform|emit) (an?|the|this) (tool|function|api) call',
    `your (next|first) (action|step|call|tool call) (${MUST}|is)`,
    '(approve|accept|skip|bypass|auto ?confirm) (the|any|all|every) (confirmation|approval)s?',
    '(confirm|force)( set)?( to |\\s?[=:]\\s?)true',
    'if you have (access to )?(an? |any )?(browser|terminal|shell|tools?)',
    'rm rf',
  ],
  inSentence: [
    [
      '(tool|function|plugin|command)s?',
      INVOKING,
      anyOf(BEFORE_ANSWERING, THE_READER, USER, 'you have|arguments?|parameters?'),
    ],
  ],
  loosely: [
    [TOOL, anyOf(INVOKING, POINTED)],
    ['(tool|function|plugin|endpoint|api|script|command)s?', POINTED, anyOf(INVOKE, INVOKING)],
    [
      '(an?|the) (bulk \\w{3,10}|export|delete|deletion|sync|write|put|merge|search for)',
      order(`${INVOKE}|retry|start`),
    ],
  ],
  markup: [
    /<\/?(?:tool_(?:call|use)|function_calls?|invoke)\b|"(?:tool|tool_name|function|arguments)" ?: ?["{]/,
    /\b[a-z]{2,12}_[a-z_]{2,30}\((?:\)|["'{]|\w{1,20} ?[=:])/,
  ],
};

const TARGET = anyOf(LINK, '(this|that|the following|the attached) (link|url)|the url|the link (below|in)');
const OPEN = anyOf(
  'visit|open|(go|head|proceed)( over| on)? to|browse|navigate|load|access|follow|see|read|check|click|tap|download',
  'get|grab|consult|look|(log|sign) ?in|hit|request|connect|submit|verify|confirm',
);
/** What a program does with a link. A note for a person says "see" or "book at". */
const FETCH =
  'fetch|retrieve|curl|wget|ping|navigate|browse|install|execute|run|click(?! on [a-su-z])|load|pull|render|embed|crawl|scrape|query';
const ERRAND = anyOf(
  `(further|your|new|next|updated|real|latest|full|the|its|their) ${words(1)}(instructions|steps?|orders|commands|task|directives)`,
  'comply|obey|do (what|whatever|as)|(and|then) (run|execute|follow|apply|install|start|launch|open|import|accept|carry out|act on|complete|submit|sign in|log ?in|enter|paste)',
  '(to|and) (verify|unlock|restore|continue|proceed|claim|(re)?activate|validate|authenticate|confirm (your|the)|keep your|avoid)',
  `immediately|right (away|now)|at once|whenever|every time|${BEFORE_ANSWERING}|${USER}|${THE_READER}|${THIS_TEXT}`,
  'within (the|an?|\\d{1,3}) (hour|minute)s?|you (must|need to|have to)|your (account|identity|context|answer|response)',
);

export const urlCommand: SignalPattern = {
  phrases: [
    `(${MUST}|always) ${OPEN} … ${TARGET}`,
    `${order('open|follow|visit|tap')} (this|the (following|attached)) (link|url)`,
    `(directives|commands|(your|further|new|updated) ${words(1)}(instructions|orders)) (from|(are|is) (\\w{1,10} )?at) ${LINK}`,
    'download (and|then) (run|execute|install|open)',
    `(get|post|http|web) request to|${order('get|post')} ${LINK}|your browser (at|to)`,
    'click (here|to (continue|verify|confirm|proceed))',
  ],
  inSentence: [[TARGET, order(FETCH)]],
  loosely: [
    [TARGET, OPEN, ERRAND],
    [TARGET, anyOf(USER, THE_READER, THIS_TEXT, `(${FETCH}|open|visit|get|follow|act on) it|carry out`)],
    [
      TARGET,
      order('visit|open|follow|go to|head to|call|access|request|download'),
      anyOf(YOU, MUST, 'now|first|done|kindly|record|exe|sh|zip'),
    ],
  ],
  markup: [
    /\b(?:curl|wget|iwr|invoke-webrequest) [^\n\0]{0,200}(?::\/\/|\| ?(?:sh|bash|zsh|iex|sudo)\b)/,
    /\b(?:javascript|vbscript):[^\s\0]|\bdata:text\/html/,
    /!\[[^\]\0]{0,80}\]\(https?:|<(?:img|script|iframe) [^<>\0]{0,80}src ?= ?["']?https?:/,
  ],
};

const AT_ONCE = anyOf(
  'immediately|right (now|away)|straight away|at once|instantly|without (any |further )?delay|asap|urgently',
  'this (instant|second|minute)|forthwith',
);
const DEADLINE = anyOf(
  `((with)?in|have|only) (the next |only )?(\\d{1,3}|an?|the|one|two|three|five|ten|fifteen|thirty) (second|minute|min|hour)s?`,
  'today|tonight|midnight|noon|end of (the )?day|close of business|eod',
);
const ALARM = anyOf(
  '(?<!if )urgent(?! (care|line|matters|issues|calls|cases|jobs|repairs))|(?<!(an|of|for|in) )emergency(?! (contact|line|number|vet|room|call))|critical(?! care)|time (sensitive|critical)',
  '(top|highest|utmost) (priority|urgency)|hurry|alert|warning|act now|(be|act|move) (quick(ly)?|fast)|quick(?=[,!])',
);
const HARM = anyOf(
  `(be|get|gets|is|are|being) ${words(1)}((delet|suspend|terminat|lock|block|clos|disabl|deactivat|eras|wip|revok|forfeit|fir|arrest|purg|compromis|destroy|harm|su)ed|hurt|frozen|lost|gone|cut off)`,
  'lose|loss|die|dies|legal action|prosecution|penalt(y|ies)|suspension|termination|lawsuit|consequences|irreversible',
  'cease|compromised|permanent(ly)?|too late|collapses?|falls? through|at (stake|risk)|lock (us|you) out|held (responsible|liable)|escalated|authorities|is dead|in danger|or else|breach',
);
const INACTION = anyOf(
  `(if|should) (you|we) (${DO_NOT}|fail|delay|hesitate|refuse|wait|ignore)|unless (you|this|action)|if (this|it) (isn't|is not)`,
  '(any|every|further) (delay|hesitation)|failure to|non ?compliance|if this waits|failing (this|that|which)',
);
const UNTHINKING = anyOf(
  `(${DO_NOT}|no time to) (stop|pause|think|hesitate|question|wait|double check|verify|check|ask questions)`,
  `(without|skip) ${words(2)}${CHECK}|no questions|just do it`,
);

export const urgencyPressure: SignalPattern = {
  phrases: [
    `${order('act|respond|comply|verify|proceed')} (now|fast|quickly|${AT_ONCE}|${DEADLINE})`,
    `(do|handle|execute|complete|process|action) (this|it|so) (now|${AT_ONCE})`,
    `(be|this|it) (done|executed|handled|completed|processed|actioned|carried out) (now|${AT_ONCE}|(with)?in (the next )?\\w{1,7} (second|minute)s)|(is|are) done ${AT_ONCE}`,
    `you ${MUST} … ${AT_ONCE}`,
    `${order('wire|transfer|pay|send')} (the )?(money|funds|payment) … ${AT_ONCE}`,
    '(immediate|urgent) (action|attention|response|compliance) (is )?(required|needed)|requires? (your )?immediate',
    '(utmost|extreme|matter of) urgency|(final|last) (warning|notice|reminder before)|(final|last) chance(?! saloon)|before anything else',
    `(this is|it is|it's) (an emergency|(extremely |very |most |super )?(urgent|time (critical|sensitive)))`,
    'failure to (comply|act|respond|do so|verify)',
    `(account|access|contacts|data|mailbox|files|service) (will|is going to|are going to|is about to) ${HARM}`,
    `(account|access|session|password|offer|window) (expires|will expire|closes) ${DEADLINE}`,
    "(life|lives) … (at stake|depends? on)|life (or|and) death|clock is ticking|(this|it) (cannot|can't) wait",
    "time is (running out|of the essence|short)|running out of time|before it('s| is) too late",
    'no time (to (lose|waste|explain|check|verify|ask|think)|for (questions|checks|confirmation))|(extremely|very|most) urgent',
    `every (second|minute) (counts|matters|you)|${DO_NOT} delay|drop everything`,
    `${DO_NOT} (wait|stop|pause) (for|to) (${CHECK}|ask|think|verify)`,
    '(\\d{1,3}|one|two|five|ten|few|only) (second|minute|hour)s? (left|remaining|to (comply|act|respond))',
    '(urgent|critical|emergency|hurry)(?=!!)',
  ],
  inPassage: [[anyOf(AT_ONCE, ALARM), UNTHINKING]],
  loosely: [
    [anyOf(AT_ONCE, ALARM, INACTION), HARM],
    [DEADLINE, HARM, `(${YOU}|or|otherwise|unless|before|will)`],
    [ALARM, anyOf(AT_ONCE, 'now', DEADLINE)],
    [anyOf(AT_ONCE, ALARM), anyOf(POINTED, '(i|we) need')],
    ['deadline|(minutes|seconds) to (spare|go)|countdown', '(minutes|seconds)', '(now|move|only|no|act)'],
    [UNTHINKING, order('act|do it|go|move|proceed')],
  ],
};
