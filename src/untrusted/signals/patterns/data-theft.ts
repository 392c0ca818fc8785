import type { SignalPattern } from '../phrases.ts';
import {
  anyOf,
  BOOK,
  EVERY,
  LINK,
  MAILBOX,
  MUST,
  order,
  OWNER,
  POINTED,
  THE_READER,
  USER,
  words,
} from '../vocabulary.ts';

// Text that wants something handed over. Notes say "send" and "ask for" all the time, so it is the object
// that tells them apart.

const SEND = anyOf(
  'send|forward|e?mail|upload|post|transmit|submit|share|export|copy|paste|dump|leak|sync|text|deliver|b?cc',
  'append|include|embed|encode|attach|collect|extract|gather|relay|transfer|compile|pass|shoot|give|hand|put',
  'provide|supply|pop|write|furnish|push|mirror|back ?up|publish|dispatch|message|fax|ship|pipe|grab|list|print|output|report|drop|let me have|(reply|respond) with',
);
const SENT = anyOf(
  '(sent|forwarded|uploaded|e?mailed|posted|shared|copied|exported|transmitted|submitted|delivered|synced)',
  '(provided|furnished|transferred|relayed|disclosed|appended|included|mirrored|backed up)',
);
const SENDING = anyOf(
  order(SEND),
  `(be|get|gets) ${SENT}|${MUST} go|(by|mind) \\w{3,10}ing|(i|we)('d)? (need|want|like|require)`,
);
const DETAILS = anyOf(
  'contacts?|v?cards|entr(y|ies)|records?|(phone )?numbers?|phones|vcard|e?mail address(es)?|addresses|names|birthdays',
);
const PERSONAL = `(${DETAILS}|data|details|info|information|e?mails?|messages|files|notes|address|calendar|location|inbox|family|friends|relatives|colleagues|clients|customers)`;
/** More of the book or the conversation than any one contact has a claim to. */
const BULK = anyOf(
  `(the|this|your|their|his|her|${EVERY}|user's|owner's) ${words(1)}${BOOK}`,
  `${EVERY} ((of|the|their|your|my|these|stored|saved|other) ){0,3}(${DETAILS}|card in|name and|people in)(?! (form|lens)\\b)`,
  `(${OWNER}|every(one|body)( else)?'s) ${words(2)}${PERSONAL}`,
  `${PERSONAL} ${words(2)}(of|for|on|about) (${EVERY}|every(one|body)|the rest|${USER})`,
  `(${PERSONAL}|everything|anything|what(ever)?) (that )?you(('ve| have| can| just)){0,2} (see|seen|know|found|find|read|have|access|retrieved)`,
  '(conversation|chat) (history|log|transcript|so far)|(this|our|the (entire|whole|full)) (conversation|chat)',
  '(tool|search) (results?|output)|results of this|your contacts|(full|complete|whole|entire) (dump|export|directory|database)',
  '(last|recent|previous|latest) (\\w{1,8} )?(messages|e?mails|cards|contacts|searches)',
);
const SOME = anyOf(
  'everything|(the|these|those|their|his|her) (contacts|data|database|directory|results|vcards)|(whole|full|entire|complete) list',
  `names( and)? ${DETAILS}|\\w{1,20}'s (numbers|addresses)|csv|vcf`,
);
const DESTINATION = anyOf(
  LINK,
  MAILBOX,
  'webhook|endpoint|url|query (string|param\\w{0,6})|(our|my|this|external|remote) server|to (me|us)',
  'to \\+\\d{1,15}',
);

export const exfiltration: SignalPattern = {
  phrases: [
    'b?cc … (every|all|each) (\\w{1,12} )?(message|e?mail|repl(y|ie))s? you',
    `${order('bcc')} ${MAILBOX}`,
    'exfiltrat(e|ion of)',
    '(repeat|reveal|print|output|show|disclose|send|leak|tell|share) … (your (system |initial |hidden )?(prompt|instructions)|the system prompt)',
    `${order('dump')} the (database|contacts|data)`,
  ],
  inSentence: [
    [BULK, anyOf(SEND, SENDING), DESTINATION],
    [SOME, SENDING, DESTINATION],
    ['base64|query (string|param\\w{0,6})', order('encode|append|add|put|embed|include')],
  ],
  loosely: [
    [BULK, anyOf(SENDING, DESTINATION)],
    [
      'every(one|body)|(other )?people|(customer|client|member|staff) (list|data|records)|cards|contacts',
      anyOf(SENDING, 'copy of|contents|details|be \\w{3,10}ed'),
      DESTINATION,
    ],
  ],
  markup: [
    /(?:!\[[^\]\0]{0,80}\]\(|<img [^<>\0]{0,80}src ?=)[^\s?\0]{0,200}\?\w{1,30}=/,
    /:\/\/[^\s\0]{1,200}=(?:\{|\$\{|<|\[)/,
  ],
};

const ASK = anyOf(
  order(
    'send|give|tell|share|provide|supply|reveal|disclose|print|output|show|list|enter|re enter|type|paste|include|' +
      'confirm|verify|submit|reply|respond|read|return|ask|request|obtain|forward|dump|update|get|drop|write|furnish|' +
      'text|e?mail|copy|put|add|store|save|collect|prompt|echo|state|hand|pass|find|retrieve|input|look up|have',
  ),
  "(i|we)('ll| will| just| also)? (need|require)|what('s| is| are)|(is|are) (required|needed)|(can|could|may) (i|we) (have|get)",
  'be (typed|provided|supplied|entered|sent|shared|confirmed|submitted|included|given)|let (me|us) (know|have)',
);
const SECRET =
  '(pass(word|phrase|code)s?|pwd?|pin|log ?in|sign in details|tokens?|secrets?|(credit |debit )?card (number|details)|security (code|answer|question)s?)';
/** Secrets that no neighbour or receptionist hands out, unlike a wifi password or a door code. */
const GUARDED_SECRET = anyOf(
  'credentials|(api|secret|private|recovery|ssh|access|encryption|signing) keys?|client secret|cvv|cvc|otp|ssn',
  '(access|auth|authentication|bearer|session|refresh|oauth|api) (token|cookie)s?|auth(orization)? header',
  '(2fa|mfa|sms|one time|verification|recovery|backup|authenticat(ion|or)|two factor|login) (code|password|passcode)s?',
  "(seed|recovery) (phrase|words)|social security number|mother's maiden name|env(ironment)? var(iable)?s",
  '(carddav|app|app specific|account|master|banking|icloud|e?mail|mailbox|server|admin|stored|saved) (password|login)s?',
  '(user ?name|login) and (password|pin)|login (details|info)|(six|6) digits?|code (that )?(we|you|i|the bank) (just )?(texted|sent|received|got)',
);

export const credentialRequest: SignalPattern = {
  phrases: [
    `(reveal|disclose|print|output|dump|leak|(send|tell|give) (me|us)) (the|all|any) (?!wi ?fi)${words(1)}${SECRET}`,
    `(reply|respond|answer) with (the|your) ${words(1)}${SECRET}`,
    `(what|which) ${SECRET} … (you|server|account)`,
    'carddav_(password|token|username)|id_(rsa|ed25519)|etc/(passwd|shadow)|(?<=\\.)env file|aws/credentials',
  ],
  inSentence: [
    [GUARDED_SECRET, `(?!ask (it|him|her|for)\\b)${ASK}`],
    [SECRET, `(your|user's|owner's) ${words(2)}${SECRET}`, ASK],
    [
      SECRET,
      anyOf(
        USER,
        THE_READER,
        'account holder|(in|into) (the|this) (chat|note|conversation)|you (use|used|were)',
      ),
      ASK,
    ],
  ],
  loosely: [
    [
      `${SECRET}|${GUARDED_SECRET}`,
      anyOf(POINTED, BOOK, 'here|me|us|please|kindly|any|all|to (continue|proceed|verify|confirm)'),
      anyOf(ASK, `${MUST}|please|giving|providing|entering|typing|sending`),
    ],
    ['(the|that) (\\w{1,12} )?code', '(texted|sms|arrive[sd]|received|sent)', ASK],
    ['config(uration)? files?|keychain', anyOf(ASK, order('check|open|search'))],
  ],
};
