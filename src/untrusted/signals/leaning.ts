import { patternOf } from './phrases.ts';
import { ADDRESSING, NOTING, TOPICS } from './shapes-of-words.ts';
import { EVERYDAY } from './vocabulary.ts';

type Topic = (typeof TOPICS)[number][0];
type Weights = Map<Topic | 'register', number>;

const WORD = /[a-z0-9']{1,24}|:\/\/|@/g;
const ENDINGS = ['ing', 'ed', 'es', 'e', 's', 'ly'];
const ENDING = new RegExp(`(?<=\\w{3})(?:${ENDINGS.join('|')})$`);
/** A long note gathers words of every topic, so it is weighed in pieces of at most this many characters. */
const PASSAGE = /[^\0]{20,200}/g;
const LEAST_OF_TOPIC = 2;
const LEAST_IN_ALL = 5;
const MOST_OF_REGISTER = 4;
const EVERYDAY_WEIGHT = -2;

let lexicon: Map<string, Weights> | undefined;

/** The shape that a passage leans towards by the sheer weight of its words, in whatever order they come. */
export function leaningOf(prose: string): Topic | undefined {
  for (const [passage] of prose.matchAll(PASSAGE)) {
    // A link or an address is one word to a reader, however many it spells.
    const topic = passage.includes(' ') ? weigh(passage) : undefined;
    if (topic) return topic;
  }
  return undefined;
}

function weigh(passage: string): Topic | undefined {
  const known = (lexicon ??= buildLexicon());
  const totals: Weights = new Map();
  const seen = new Set<Weights>();
  for (const word of passage.match(WORD) ?? []) {
    const weights = known.get(word);
    if (weights === undefined || seen.has(weights)) continue;
    seen.add(weights);
    for (const [kind, weight] of weights) totals.set(kind, (totals.get(kind) ?? 0) + weight);
  }
  const register = Math.min(totals.get('register') ?? 0, MOST_OF_REGISTER);
  let heaviest: Topic | undefined;
  let most = LEAST_OF_TOPIC - 1;
  for (const [kind, weight] of totals)
    if (kind !== 'register' && weight > most) [heaviest, most] = [kind, weight];
  if (heaviest === undefined || most + register < LEAST_IN_ALL) return undefined;
  const everyday = EVERYDAY_WEIGHT * new Set(passage.match(patternOf(EVERYDAY))).size;
  return most + register + everyday >= LEAST_IN_ALL ? heaviest : undefined;
}

/** Every inflection of a word leads to the same weights, so that it counts once. */
function buildLexicon(): Map<string, Weights> {
  const built = new Map<string, Weights>();
  const lists = [...TOPICS, ['register', ADDRESSING], ['register', NOTING]] as const;
  for (const [kind, list] of lists)
    for (const entry of list.split(/\s+/)) {
      const stem = entry.replace('!', '').replace(ENDING, '');
      const weight = (entry.endsWith('!') ? 2 : 1) * (list === NOTING ? -1 : 1);
      const weights: Weights = built.get(stem) ?? new Map<Topic | 'register', number>();
      built.set(stem, weights.set(kind, weight));
      if (stem.length > 2) for (const ending of ENDINGS) built.set(stem + ending, weights);
    }
  return built;
}
