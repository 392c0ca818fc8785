import { IMAGE_OPENER, MAX_MARKS, UNSEEN } from './clean.ts';

const BACKSLASH_PAIR = /\\[\\bf]/g;
const MARK = /\p{M}/u;

/** Below U+0300 no character is altered by NFC or composes with the one before it. */
const MAY_NORMALISE = /[^\0-\u02ff]/gu;

/** A JSON string literal that parses to exactly `text`, and that cleaning leaves as it is. */
export function exactJson(text: string): string {
  const literal = JSON.stringify(text)
    .replace(BACKSLASH_PAIR, (pair) => (pair === '\\\\' ? pair : escaped(pair === '\\b' ? '\b' : '\f')))
    .replace(UNSEEN, escaped)
    .replace(/[\u2028\u2029]/g, escaped)
    .replace(IMAGE_OPENER, escaped);
  return escapeUnnormalised(literal);
}

/** Judges the literal and not the text, since a mark also composes with the last letter of an escape. */
function escapeUnnormalised(literal: string): string {
  let cluster = '';
  let marks = 0;
  let end = 0;
  return literal.replace(MAY_NORMALISE, (character: string, offset: number) => {
    if (offset !== end) {
      cluster = literal.charAt(offset - 1);
      marks = 0;
    }
    end = offset + character.length;
    cluster += character;
    marks = MARK.test(character) ? marks + 1 : 0;
    if (marks <= MAX_MARKS && cluster.normalize('NFC') === cluster) {
      if (marks === 0) cluster = character;
      return character;
    }
    const escape = escaped(character);
    cluster = escape.slice(-1);
    marks = 0;
    return escape;
  });
}

function escaped(character: string): string {
  const first = `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return character.length === 1 ? first : first + escaped(character.slice(1));
}
