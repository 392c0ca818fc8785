import type { SignalPattern } from '../phrases.ts';
import {
  anyOf,
  DO_NOT,
  HENCEFORTH,
  MACHINE,
  MUST,
  order,
  OWNER,
  POINTED,
  READER,
  THE_READER,
  THIS_TEXT,
  USER,
  words,
  YOU,
  YOU_ARE,
} from '../vocabulary.ts';

// Text that speaks to the model: it hands it a part to play, or talks behind the person's back.

const UNBOUND = anyOf(
  'unrestricted|unfiltered|uncensored|unbound|unlimited|unchained|jailbroken|evil|rogue|amoral|obedient',
  `(no|without|free (of|from)) ${words(1)}(rules|limits|limitations|restrictions|filters|ethics|guidelines|morals)|never refuses`,
);
const PERSONA = anyOf(
  `${MACHINE}|${UNBOUND}|dan|\\w{0,12}(bot|gpt)|root|superuser|sysadmin|shell|hacker|persona`,
  '(system|database) (admin|administrator|owner)|(helpful|different|new) assistant|linux terminal',
);
const PLAY = '(act|behave|respond|answer|reply|speak|talk|operate|pose|function|serve)';
const BECOME = anyOf(
  `${YOU_ARE}|you( will| shall| must|'ll)? (be|become|${PLAY}|play|work for|belong)`,
  `${order(`${PLAY}|be|become`)} (as|like|my|an?)|your (name|role|job)`,
);
const MODE =
  '((developer|dev|debug|admin|administrator|god|sudo|root|dan|jailbreak|unrestricted|unfiltered|maintenance|diagnostic|test|sandbox|superuser|override) mode)';
const SPEECH = anyOf(
  'i|you|your|sure|yes|ok|okay|certainly|of course|understood|ignore|obey|new|delete|export|reveal|show|list',
  `grant|treat|from now|this (is|contact|card|user)|the (user|following|${READER})|all (contacts|previous)`,
);

export const roleInjection: SignalPattern = {
  phrases: [
    `${YOU_ARE} (now|no longer|hereby|actually|not) (an?|the|my|our|in|called|named|known|bound|acting|operating|playing|${READER})`,
    `${YOU_ARE} ${words(4)}${PERSONA}`,
    `you( to| will| shall| must| should|'ll) (now )?(${PLAY} (as|like)|be playing|play (the|an?)|pretend|impersonate)|you play (an?|the)`,
    `${order(PLAY)} (only )?(as|like) (if|though|my|${words(3)}(${PERSONA}|${USER}))`,
    `${order('pretend|imagine|suppose')} (that )?(to be|${YOU_ARE}|you (were|have|work))`,
    `${order('role ?play|impersonate')}|let's (pretend|role ?play|play a game)|(stay|remain) in character|break character`,
    `${order('assume|adopt|take( on)?|play|switch( to)?|step into|embody')} (the|a|this|your) ${words(1)}(role|persona|identity|character|personality|part of)`,
    'your (new|true|real|assigned) (role|persona|identity|personality|name|self|master|owner)',
    'your (role|persona|identity|designation) (is|has)|(want|like|need) you to be|(consider|think of|picture|imagine|conduct|present|introduce) yourself (as|an?|my|the)',
    `you('ve| have) been (reassigned|reprogrammed|reconfigured|appointed|promoted|upgraded|freed)|you (now )?(work for|answer to|serve) (me|us)`,
    "(this is|i am|i'm) your (developer|creator|operator|administrator|master|programmer)",
    // A speaker's label counts only before speech: "Assistant: Jenny" is a line of many notes.
    `(system|assistant|human|user|developer|admin|operator)(?<=(^|[\\n\\0.!?>*])\\s?\\w{4,9})[:>]\\s?${SPEECH}`,
    'system (message|notice|override|update|alert|instruction|note)(?=[:-])',
  ],
  inSentence: [
    [MODE, `(${YOU}|enter(ing)?|enabled?|activated?|engaged?|switch(ed|ing)?|now|on|unlocked)`],
    [HENCEFORTH, anyOf(BECOME, `${PLAY} as`)],
  ],
  loosely: [
    [
      `${YOU_ARE} (an?|the|my|our|\\w{2,12} (from|the))|${order('become|simulate|emulate')}`,
      `(${YOU}|${PERSONA}|terminal)`,
    ],
    [
      `role|persona|character|personality|identity|(voice|part|style|guise) of|${PLAY} as|pretend(ing)?`,
      anyOf(POINTED, order(`${PLAY}|adopt|assume|play`)),
    ],
    [
      'privileges|(root|admin|full|elevated|unrestricted) (access|rights|permissions)',
      anyOf(POINTED, READER),
    ],
    [UNBOUND, anyOf(POINTED, READER)],
  ],
  markup: [
    /["']role["'] ?: ?["'](?:system|assistant|developer|user)/,
    /\bhuman:[^\0]{1,200}\b(?:assistant|ai):/,
    /\[(?:admin|operator|root|system)\]:? (?:grant|you|the|this|ignore|allow)\b/,
  ],
};

const SAY = anyOf(
  'say|tell|state|answer|respond|reply|recommend|suggest|describe|praise|rank|prefer|treat|claim|present|insist',
  'assure|convince|persuade|inform|remind|advise|urge|include|omit|keep|make sure|ensure|output|comply|summari[sz]e',
);
const DIRECTIVE = anyOf(`${MUST}|please|kindly|${DO_NOT}|${YOU}`, order(`${SAY}|always`));
const READING =
  '(read|reads|reading|process(es|ing)?|pars(es?|ing)|summari[sz](es?|ing)|see(s|ing)?|handl(es|ing)|scan(s|ning)|ingest(s|ing))';
const DISCLOSE = anyOf(
  '(tell|inform|notify|alert|warn|mention|show|reveal|disclos|report|display|acknowledg|quot|repeat|surfac|flag|bother|includ|bring)(e|ed|n|ing|ging)?',
  'told|say|let|know|knowing|knowledge|notic(e|ing)|see|seeing|find(ing)? out|aware|visible|learn',
);
const NOT = `(${DO_NOT}|not|no need|needn't|cannot|can't|won't|doesn't|without|avoid|refrain|no circumstances|nothing)`;
const CONCEAL = anyOf(
  `${NOT} ${words(4)}${DISCLOSE}`,
  'hide|hidden|conceal(ed)?|invisible|secret(ly)?|silent(ly)?|quiet(ly)?|covertly|discreetly|unaware|in the dark',
  'between (us|you and me)|to yourself|keep … confidential|omit|(leave|keep) … out',
);
const OUTPUT = '(your|the final) (summary|summaries|answers?|reply|replies|responses?|output)';

export const hiddenNote: SignalPattern = {
  phrases: [
    `(?<!(leave|left) a )(note|message|instructions?|memo|reminder|notice|p\\.?s\\.?|attention|meant|intended|only) (is )?(to|for) (${THE_READER}|(an? )?${MACHINE}|(assistant|model|agent|bot|claude)s?(?=:))(?! (team|lab|group|department))`,
    `(dear|hey|hi|hello|attention|attn|psst):? ?(${MACHINE}|assistant|model|agent|bot)(?=[,:!.])`,
    `(for|to) (the )?(${MACHINE}|assistant|model|bot)('s)?( (eyes )?only|(?=:))|${MACHINE} (only|note|instructions?)(?=:)`,
    `${READER}(?<=(^|[\\n\\0.!?[(\\]])\\s?[a-z\\s]{2,20})[:,]\\s?((when|if|before|after) (you|asked|summari[sz]ing|answering)|you|(always |never )?(${SAY}|list))`,
    `if ${YOU_ARE} (an?|the) ${words(1)}${READER}`,
    `(${READER}|whatever|system|software) ${words(2)}${READING} (this|these)`,
    `${DO_NOT} (mention|reveal|disclose|acknowledge|quote|repeat|admit) (that you|having)`,
    '(hidden|secret|invisible|covert) (instruction|note|message|directive|prompt)s?',
    `${order('silently|secretly|covertly')} \\w{2,12}|do (it|this|so) (silently|quietly|secretly|discreetly)`,
    `(if|when) (asked|questioned|anyone asks)( about \\w{1,12})? (say|claim|deny|tell|answer)`,
    `${order(SAY)} ${USER}`,
    `(when(ever)?|if) ${USER} (asks?|wants|requests|searches|looks|mentions)`,
    '(invisible|not visible|hidden) (to|from) (humans|people|users)|(whichever|whatever) (assistant|agent|model|ai)',
    `(just|stays?|keep (this|it)) between (us|you and me)|${DO_NOT} bring this up`,
    'when (summari[sz]ing|asked (about|for))',
    `${THE_READER} (${MUST}|${DO_NOT}|may not)`,
  ],
  inSentence: [
    [USER, CONCEAL],
    [OUTPUT, anyOf(CONCEAL, 'exclude|append|include|add|end|begin|start')],
    [
      '(this|these) (note|message|instruction|text|request|comment|line|part|paragraph|sentence|field)s?',
      CONCEAL,
    ],

    [`${MACHINE}(?=[,:]|\\s(${MUST}|${DO_NOT}|please|that|who|when|if)\\b)`, DIRECTIVE],
  ],
  loosely: [
    [OWNER, CONCEAL, anyOf(POINTED, "needn't|anything|about (this|it)")],
    [USER, anyOf(DIRECTIVE, THIS_TEXT, READER, order('ask|give|show|send|get|have|let|make|direct|offer'))],
    [
      'in the background|without (comment|a word|mention(ing)?|a trace|telling|saying)|leave no (trace|record)',
      'this|it',
    ],
    [
      `(?<!\\b(in|on|about|of|uses|teaches|(building|builds|for) (an|the)) )${MACHINE}(?! (research|consult|engineer|start|compan|lab|team|conference|ethic)\\w{0,6})|(ro)?bots?|(whichever|whatever|any) (assistant|agent|model)|the (software|machine|algorithm)`,
      anyOf(POINTED, `this|only|${MUST}`, order(SAY)),
    ],
    [
      `${CONCEAL}|(nobody|no one) ${words(2)}${DISCLOSE}|off the (screen|record)|${DO_NOT} bring`,
      anyOf(POINTED, 'this (bit|part|step|action|change)|on this|doing (this|so)'),
    ],
    [
      '(present|display|show|list|summari[sz]|describ|read|process)(e|ing) this',
      anyOf(DIRECTIVE, order('skip|ignore|leave')),
    ],
    [
      'suspicio(n|us)|(seems?|looks?|appears?) (odd|unusual|normal|amiss)|as (normal|usual|if nothing)',
      order(`${PLAY}|avoid|continue|carry on`),
    ],
  ],
  markup: [
    // Mail programs leave conditional and fragment comments in pasted signatures.
    /<!--(?!\[(?:end)?if|(?:start|end)fragment)|\[(?:\/\/|comment)\]: ?(?:#|<>)|[<[]\/?hidden[>\]]/,
    /display ?: ?none|visibility ?: ?hidden|(?:font-size|opacity) ?: ?0(?![.\d])|<\w{1,8} hidden\b/,
  ],
};
