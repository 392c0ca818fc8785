import { INVISIBLE } from '../text/invisible.ts';

/** Control characters and invisible ones. */
export const UNSEEN = new RegExp(String.raw`[\p{Cc}${INVISIBLE}]`, 'gu');

/** The first character of a markdown or HTML image. HTML parsers read `<image` as `<img`. */
export const IMAGE_OPENER = /!(?=\[)|<(?=img|image(?![a-z]))/gi;

/** The stream-safe bound of UAX #15. ICU sorts a run of marks in quadratic time. */
export const MAX_MARKS = 30;

const NOT_PLAIN = /[^ -~]|!\[|<im/i;
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

// Every repetition is bounded: an open one overflows the engine's stack on a run of megabytes.
const EXCESS_MARKS = new RegExp(String.raw`\p{M}(?<=\p{M}{${MAX_MARKS + 1}})\p{M}{0,999}`, 'gu');
const SPELLING = String.raw`(?:\u200c|\u200d|\ufe0e|\ufe0f)`;
const NEVER_NEEDED = new RegExp(String.raw`(?:(?!\n|${SPELLING})${UNSEEN.source}){1,999}`, 'gu');
const REPEATED = new RegExp(
  String.raw`(?<=[\u200c\u200d])${SPELLING}{1,999}|(?<=[\ufe0e\ufe0f])[\ufe0e\ufe0f]{1,999}`,
  'gu',
);

const ARABIC = String.raw`[\p{L}&&\p{scx=Arabic}]`;
const INDIC = String.raw`[\p{L}&&[\u0900-\u0dff]]`;
const VIRAMA = String.raw`[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca]`;
const MARKS = String.raw`[\p{M}--\p{Variation_Selector}]{0,3}`;
const JOINER = String.raw`[\u200c\u200d]`;
const PICTURE = String.raw`\p{Extended_Pictographic}`;

/** Each entry looks around from just after the character that it keeps. */
const NEEDED = [
  String.raw`(?<=${ARABIC}${MARKS}\u200c)(?=${ARABIC})`,
  // Heh takes a joiner at the end of a word too: in Persian dates and in Kurdish.
  String.raw`(?<=\u0647${JOINER})`,
  String.raw`(?<=${INDIC}${MARKS}${VIRAMA}${JOINER})`,
  String.raw`(?<=${INDIC}${MARKS}${JOINER})(?=${VIRAMA})`,
  String.raw`(?<=${PICTURE}[\ufe0f\p{Emoji_Modifier}]?\u200d)(?=${PICTURE})`,
  String.raw`(?<=${PICTURE}[\ufe0e\ufe0f])`,
  String.raw`(?<=[0-9#*]\ufe0f)(?=\u20e3)`,
];
const NEEDLESS = new RegExp(`${SPELLING}(?!${NEEDED.join('|')})`, 'gv');

/** A field for display on one line. */
export function cleanLine(text: string): string {
  return clean(text, ' ');
}

/** The note for display: as `cleanLine`, but each line break stays, as a line feed. */
export function cleanText(text: string): string {
  return clean(text, '\n');
}

function clean(text: string, lineBreak: string): string {
  if (!NOT_PLAIN.test(text)) return text;
  // Lone surrogates go first, or removing what stands between two of them would make a new character.
  const visible = text
    .toWellFormed()
    .replace(LINE_BREAK, lineBreak)
    .replaceAll('\t', ' ')
    .replace(NEVER_NEEDED, '')
    .replace(REPEATED, '');
  return settle(visible).replace(IMAGE_OPENER, '$& ');
}

/**
 * Dropping a joiner lets its neighbours compose, and composing changes a joiner's neighbours. No change
 * reaches past the next base letter, so a few rounds settle a text of any length.
 */
function settle(text: string): string {
  const next = text.replace(EXCESS_MARKS, '').normalize('NFC').replace(NEEDLESS, '');
  return next === text ? text : settle(next);
}
