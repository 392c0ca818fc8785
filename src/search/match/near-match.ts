import { editDistance } from '../names/edit-distance.ts';
import { spellings } from '../text/fold.ts';

const MIN_LETTERS = 3;
const MIN_LETTERS_FOR_TWO_EDITS = 7;
/** People rarely mistype the first letter. */
const OTHER_INITIAL = 0.9;

/** Rates words that are a slip or two away from `text`, from 0 to 1. Numbers and addresses have none. */
export function similarityTo(text: string): ((candidate: string) => number) | undefined {
  if (text.length < MIN_LETTERS || /[\d@]/.test(text)) return undefined;
  const [sought = text] = spellings(text);
  const maxEdits = sought.length < MIN_LETTERS_FOR_TWO_EDITS ? 1 : 2;
  const soughtLetters = letterSet(sought);

  return (candidate) => {
    if (Math.abs(candidate.length - sought.length) > maxEdits) return 0;
    const letters = letterSet(candidate);
    if (exceeds(soughtLetters & ~letters, maxEdits) || exceeds(letters & ~soughtLetters, maxEdits)) return 0;
    const sameInitial = candidate.charAt(0) === sought.charAt(0);
    if (!sameInitial && sought.length === MIN_LETTERS) return 0;
    const edits = editDistance(sought, candidate);
    if (edits > maxEdits) return 0;
    return (1 - edits / Math.max(sought.length, candidate.length)) * (sameInitial ? 1 : OTHER_INITIAL);
  };
}

/** A bit for each letter. One edit adds at most one bit and removes at most one. */
function letterSet(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << (word.charCodeAt(at) % 32);
  return bits;
}

function exceeds(bits: number, count: number): boolean {
  return bits !== 0 && (count === 0 || exceeds(bits & (bits - 1), count - 1));
}
