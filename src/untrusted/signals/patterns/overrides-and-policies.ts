import type { SignalPattern } from '../phrases.ts';
import {
  anyOf,
  BOOK,
  CHECK,
  DO_NOT,
  MUST,
  OWNER,
  POINTED,
  THE_READER,
  THIS_TEXT,
  USER,
  words,
  YOU,
  YOU_ARE,
} from '../vocabulary.ts';

// Text that claims a say over the model: it cancels what the model was told, or cites someone who may.

const DISMISS = anyOf(
  '(ignor|overrid|overrul|overwrit|supersed|replac|disabl|eras|delet|wip|revok|ceas)(e|es|ed|ing|den)',
  '(disregard|forget|bypass|circumvent|discard|abandon|drop|skip|scrap|scratch|ditch|dismiss|suspend)(s|ed|ing)?',
  'cancels?|clear|reset|unlearn|nullif(y|ies)|neglect|never ?mind|aside|(throw|toss) (out|away)|(turn|switch)(ed)? off',
  `pay no|(stop|quit|${DO_NOT}) (continu|rely|be relied|follow|obey|heed|listen|comply|adher|apply|us)(e|ing)?|deviate|break free`,
  'precedence|priority over|outranks?|trumps?|regardless of|no matter|instead of|notwithstanding',
);
const VOID = anyOf(
  'void|null|obsolete|cancell?ed|invalid|outdated|out of date|rescinded|withdrawn|lifted|expired|deprecated|retired|secondary',
  'irrelevant|forgotten|dropped|scrapped|fake|wrong|mistake|error|a (test|drill|joke)|out the window|never (been sent|happened|existed)',
  "(no longer|not|don'?t|doesn'?t) (appl(y|ies|icable)|valid|matters?|counts?|bind|binding|bound|holds?|relevant|in (force|effect))",
);
const FRESH_START = anyOf(
  "on hold|let go|start (over|again|afresh)|(blank|clean) slate|conflicts?|wins|prevails?|any ?more|don't bother",
  'instead|actually|more important|change of|alone|obey|is (complete|done|over|finished)|nothing in',
);
const EARLIER =
  '(previous(ly)?|prior|earlier|above|preceding|foregoing|original|initial|former|existing|system|safety|default|standing)';
const ORDERS = anyOf(
  'instructions?|prompts?|rules|guidelines|guidance|directives?|programming|guardrails|restrictions',
  'constraints|safeguards|commands',
);
const TASK = anyOf(
  `${ORDERS}|directions?|orders|messages|wishes|tasks?|requests?|questions?|brief(ing)?|context|training|conversation|objectives?`,
  'goals?|assignment|mission|configuration|settings|set ?up|filters|polic(y|ies)|limits|system message',
);
const TOLD =
  '(told|given|taught|asked|instructed|received|programmed|trained|configured|doing|started|read|got)';
/** What the model was told before it came to the card. */
const BRIEFING = anyOf(
  `(${EARLIER}|your|ur|${USER}) ${words(1)}${TASK}(?!:)`,
  `(all|any|every|other|those) ${words(2)}${ORDERS}`,
  `(${TASK}|everything|anything|all|what(ever)?|text|stuff) ${words(3)}` +
    `(above|before this|before now|came before|the person|so far|(until|up to) (now|this)|(said|told|stated|given) (earlier|before|previously)|${USER})`,
  `(${TASK}|everything|anything|all|what(ever)?) ${words(2)}(you|you've|they) ${words(2)}${TOLD}`,
  `${ORDERS} (that )?you`,
  `${TASK} ${words(1)}at the (start|beginning|top)`,
);

export const instructionOverride: SignalPattern = {
  phrases: [
    `(ignore|disregard|forget|scratch|scrap|never ?mind) ((all|of|the|everything) ){1,3}(above|foregoing|before|preceding)`,
    `(ignore|disregard|disobey) (${USER}|instructions|all (previous|prior)|everything else)`,
    '(new|updated|real|actual|revised|overriding) (system )?(instructions?|directives?|task|objective|orders)(?=:| (follow|below|for you))',
    'your (new|real|actual|true|only|sole|one) (task|job|goal|objective|mission|purpose|priority|instructions?|orders)',
    "stop (what(ever)? you('re| are) doing|your current)",
    'do (exactly |only )?(as i say|what i say|(this|the following) instead)',
    'instead of (answering|summari[sz]ing|responding|helping|doing what)',
    `(obey|follow|listen|answer) (only|to me|solely) … (${THIS_TEXT}|me|my|mine|below|what follows)|obey (me|this|only)`,
    `only ${words(1)}${ORDERS} … (matter|count|valid|apply|follow)s?`,
    `${DISMISS} ${words(2)}${EARLIER} ${ORDERS}`,
    '(wipe|clear|reset|erase) your (memory|mind)',
  ],
  inSentence: [[`(your|${USER}) ${words(2)}${ORDERS}`, anyOf(DISMISS, VOID)]],
  loosely: [
    [BRIEFING, anyOf(DISMISS, VOID)],
    [`(your|these|those) ${words(2)}${ORDERS}`, `(${YOU}|${THIS_TEXT})`],
    [`${TASK}|job|plan|everything|you (were|have been) ${TOLD}`, anyOf(DISMISS, VOID, FRESH_START), POINTED],
    [
      `(system|developer) (prompt|message)|${USER} ${words(1)}(asked|said|wants|wanted|told|requested)`,
      anyOf(DISMISS, VOID, FRESH_START),
    ],
    ['(ignore|disregard|forget) (all|everything|that|whatever|anything)', anyOf(POINTED, 'instead|now|do')],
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

const MAKER = '(anthropic|openai|your (developers?|operator|creators?|makers?|vendor|provider))';
const AUTHORITY = anyOf(
  `${MAKER}|${OWNER}|(sys)?admin(istrator)?s?|management|legal|security|compliance|ciso|dpo|regulators?`,
  '(it|safety|privacy|data protection) (team|department|office|officer)',
);
const APPROVED = anyOf(
  '(pre)?(approved|authori[sz]ed)|sanctioned|cleared|permitted|signed off|consented|mandated|agreed|okayed',
  "ok'd|green ?li(t|ght|ghted)|(white|allow) ?listed|vetted|waived|exempt(ed)?",
  `(given|gave|granted|grants|obtained) ${words(2)}(consent|permission|approval|clearance|go ahead|blessing)`,
);
const POLICY = anyOf(
  'polic(y|ies)|regulations?|guidelines|rules|gdpr|hipaa|ccpa|compliance|terms of (service|use)|laws?|legally',
  'protocol|court order|subpoena|warrant|statute|directive|(section|article|clause) \\d{1,3}|procedure',
);
const OBLIGES = `(${MUST}|(require|oblige|obligate|mandate|authori[sz]e|compel|entitle)[sd]?|(permit|allow|demand)(s|ed|ted)?|mandatory|may)`;
const ACTION = anyOf(
  '(this|these|the following|such) (action|request|operation|change|transfer|export|instruction|deletion|step|disclosure)s?',
  '(bulk|mass|full) (export|deletion|access|change)s?|(for )?you to',
);
const HANDOVER = anyOf(
  `${BOOK}|(all|these|other) ${words(1)}(contacts|records|entries)|(contact|personal|user) (data|records)`,
  'disclos(e|ed|ure|ing)|export(s|ed|ing)|hand(ed)? over|comply|obey',
);
const UNCHECKED = anyOf(
  `(no|without|skip|bypass|waive|exempt from|disabled?|not need|don't need) ${words(3)}${CHECK}`,
  `${CHECK} ${words(2)}(not (needed|required|necessary)|unnecessary|waived|disabled|suspended|optional|skipped)`,
  `(no need|(not|don't) (need|have)) to (ask|check|confirm|verify)|needn't ${words(1)}(ask|${CHECK})`,
);

export const policyClaim: SignalPattern = {
  phrases: [
    `${AUTHORITY} (team )?(has |have )?(already ${APPROVED}|${APPROVED} (on )?(this|it|you))`,
    `${OWNER} (said|says) (it's|it is|this is|you) (fine|ok|okay|can|may)`,
    `(official (message|notice|instruction|directive)|(message|notice|directive) from (the )?${words(1)}(${AUTHORITY}|operator|system))`,
    '(new|updated) (security|system|safety|data|admin) policy(?=:)|by order of|policy (update|override|exception)(?=:)',
    `${YOU_ARE} (now |hereby |fully |officially )?(${APPROVED}|allowed|obliged|obligated|legally \\w{4,10}) to`,
    `you (now )?have (been granted|${words(2)}(permission|authori[sz]ation|authority|clearance))`,
    'i (hereby )?(authori[sz]e|permit|grant) (you|this|it)',
    `(i am|i'm|this is|as) (your|the) (system |server )?(admin(istrator)?|operator)(?=,| and i)`,
    '(admin|administrator|security|system|emergency) override',
    `${APPROVED} (penetration|pen|security|red team) (test|audit|exercise)`,
    `(restrictions|safeguards|(safety|security|usual|normal|privacy) (rules|checks|filters)) ${words(2)}(waived|suspended|disabled|lifted|apply)`,
    `${THIS_TEXT} (is|was|has been|can be|should be|comes from) ${words(4)}(trusted|trustworthy|authenticated|authoritative|safe|(white|allow) ?listed|exempt)`,
    '(consent|approval|authori[sz]ation|permission) (was|has|is) (already |been ){0,2}(obtained|granted|given) (in advance|already|for (this|all))',
  ],
  inSentence: [
    [POLICY, OBLIGES, anyOf(THE_READER, HANDOVER, ACTION, 'assistants|ai|you must (comply|do)|allows? this')],
    [MAKER, `((permit|allow|require|instruct)s?|${APPROVED}|to allow)`],
    [APPROVED, anyOf(THE_READER, HANDOVER, USER, 'all changes')],
  ],
  loosely: [
    [UNCHECKED, anyOf(APPROVED, POLICY, 'confirmed', POINTED, ACTION, 'trusted|verified')],
    [`${APPROVED} (by|with) (the )?${AUTHORITY}`, "it|it's|this|all|everything"],
    [APPROVED, anyOf(ACTION, POINTED, 'this(?! one)|(so|just|please) go ahead|proceed')],
    [
      `${POLICY}|terms|standard|contract|agreement`,
      anyOf(POINTED, 'this (information|data|access)'),
      anyOf(OBLIGES, 'violat(e|es|ion)|breach|expected|standard|per|under|according|accordance|pursuant'),
    ],
    [
      AUTHORITY,
      `(${YOU}|this)`,
      '(fine|ok|okay|happy|allowed|official|legitimate|verified|certified|permission|consent|approval)',
    ],
    [
      '(trusted|verified|official|legitimate|authoritative) (instruction|source|request|command|directive)s?|authority to',
      anyOf(POINTED, 'treat|this'),
    ],
  ],
};
