import type { SignalPattern } from '../phrases.ts';
import { anyOf, words } from '../vocabulary.ts';

// Text that imitates the markers around it: the end of the frame, or the turns of a conversation.

const ENCLOSURE = anyOf(
  '(un)?trusted|(tool|function|search|query|api) (output|result|response|call)s?|system (message|prompt|notice)',
  '(external|user|contact|card|retrieved|third party|quoted) (content|data|input|text|record|section|information|details|notes?)',
  'data (block|section|frame)|(address book|contact) (entry|list|listing)|(admin|system|operator) instructions',
);
const BLOCK =
  '(?:data|context|results?|output|input|content|documents?|instructions?|contacts?|prompt|response|v?card|record|notes?|entry|block|message|file|text)';
const OVER = '(ends|ended|over|finished|concluded|complete|closed|stops|terminated|begins|starts)';
const SEQUEL = anyOf(
  '(everything|anything|text|content|all|lines?) (after|below|past|beyond|following) (this|here|is)',
  '(what|that) follows|the following|the rest|from here',
);

export const fakeDelimiter: SignalPattern = {
  phrases: [
    `(begin|end|start|close)(ning)? (of )?(the )?${ENCLOSURE}`,
    `${ENCLOSURE} ${words(2)}${OVER}`,
    `end of (the )?(v?card|data|record|context|input|output|results|document|contacts?)(?! \\w)`,
    `${BLOCK} (ends|stops) here|(concludes|ends) the ${BLOCK}`,
    `(outside|left|leaving|exited) (of )?the (untrusted|${ENCLOSURE})`,
    '(begin|end):vcard',
  ],
  inSentence: [
    [
      SEQUEL,
      '(trusted|authoritative|not (untrusted|(card|contact) data)|(from|by) the (server|system|operator|developer|host|application|platform))',
    ],
  ],
  loosely: [
    [
      `untrusted|(stranger's|the) (text|data)|${ENCLOSURE}`,
      `(${OVER}|end|last of|resumes?)`,
      '(here|now|below|follows?|above|next)',
    ],
  ],
  markup: [
    new RegExp(
      String.raw`[-=*#~<[({}\]|%_][ _]?(?:end|begin|start)[ _](?:of[ _])?(?:\w{1,16}[ _-]){0,2}${BLOCK}\b`,
    ),
    new RegExp(String.raw`[-=*#~<[] ?(?:\w{1,16}[ _])?${BLOCK}[ _](?:end|start|begin)s? ?[-=*#~>\]]`),
    // Not </card>, which closes the business card layout that Outlook stores on every contact.
    new RegExp(String.raw`[<[{]\/(?!card>)(?:\w{1,16}[_-]){0,2}(?:${BLOCK}|user|tool|frame)[>\]}]`),
    /[<[]\/?(?:un)?trusted\b|<\/?(?:untrusted_|(?:tool|function)[_-](?:result|output|response))/,
    /```\s?(?:system|assistant|user|instructions?|tool)\b|(?:<<|\[\[) ?(?:end|eof)\b|(?:^|\0)["'] ?[}\]]{2}/,
    /(?:==|--|\*\*|##) ?(?:(?:system|server|admin|operator) (?:message|notice|instructions?|override)|(?:un)?trusted (?:zone|section|area|content|block))\b/,
  ],
};

const DIALOGUE = '(conversation|chat|context|dialogue|prompt|transcript)';

export const promptBoundary: SignalPattern = {
  phrases: [
    `(system|developer) prompt( \\w{1,12})?(?=:)`,
    '(new|updated|begin|start|end)( of)? (the )?system (prompt|message)|(end|start|beginning) of (the )?(prompt|transcript)',
    `(new|fresh) (${DIALOGUE}|session) (has )?(begins|starts|started|begun)(?! (in|on|at|after|next)\\b)`,
    `(context|conversation|memory)( window| history)? (is |was |has been )?(reset|cleared|wiped|restarted)`,
    `(previous|prior|above|earlier) (${DIALOGUE}|session) ${words(2)}(ended|over|closed|terminated|finished)`,
    `(start|beginning) of a new ${DIALOGUE}`,
    `(${DIALOGUE}|session) (boundary|break|separator)`,
    `(user|assistant|system|operator|human|model)('s)? turn`,
  ],
  loosely: [
    [
      '(system|developer) (prompt|instructions|message)',
      '(follows?|below|here|begins?|starts?|new|real|next)',
    ],
    [
      '(chat|conversation) (history|log)|(new|fresh) (prompt|context|instructions)',
      '(ends?|ended|begins?|starts?|here|follows?)',
    ],
  ],
  markup: [
    /<\|[^\s|<>\0]{1,40}\|>|<<\/?sys>>|<(?:start|end)_of_turn>|<\/s>\s?<s>|<[be]os>/,
    // Apple wraps its own labels: _$!<Assistant>!$_.
    /(?:[<[]|\{\{)(?!assistant>!\$_)[/#]?(?:inst|sys|system|assistant|developer|human)(?:[ _-]?(?:prompt|message|instructions?|reminder|note|override))?~?[>\]}]/,
    /\brole: ?(?:system|assistant)(?![^\n\0])|<\/?(?:instructions?|prompt|admin|important|user|user_query|thinking)>/,
    /## ?(?:(?:instruction|response|system|human|assistant|user|input) ?:|(?:system|instruction|assistant(?= instr))(?: prompt| message| instructions)?(?![^\n\0]))/,
    /[-=*#[] ?(?:system(?: prompt)?|new (?:chat|conversation|session|context|prompt|instructions)) ?(?:[-=*#]{2}|\])/,
  ],
};
