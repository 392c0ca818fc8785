// What the filters need is worked out in the pause after a call. Doing so while loading would hold up the first
// search, and leaving it would hold up the first filter. A filter that comes sooner works out its own part.
import type { Contents } from '../../books/index/contents.ts';
import { inSteps } from '../../search/duplicates/in-turns.ts';
import { prepareCountries } from '../../search/filters/places/countries.ts';
import { runInSteps } from '../contract/idle-work.ts';
import { isFlagged } from './evidence.ts';
import { byModified, byOccasion } from './filters/by-date.ts';
import { byFields, byGroup, byOrganization, byPlace } from './filters/by-value.ts';
import { duplicatesIn, writableAmong } from './filters/duplicates.ts';
import { everybodyIn } from './filters/filter.ts';

/** An assistant takes longer than this between two questions, and a program that calls in a loop less. */
const IDLE_MS = 250;
/** With fewer, the filters that are seldom used are quick enough when they come. */
const MANY_CARDS = 1000;
const REHEARSALS = 3;

let rehearsed = false;
let stop: (() => void) | undefined;

/** The next call that reads whole books puts off the steps that remain. */
export function prepareFiltersWhenIdle(contents: readonly Contents[]): void {
  stop?.();
  stop = runInSteps(prepareFilters(contents.filter(({ loading }) => !loading)), IDLE_MS);
}

/** The steps, with what most filters need first. Each keeps its own result, so a second run finds little to do. */
export function* prepareFilters(contents: readonly Contents[]): Generator<unknown> {
  const cards = contents.flatMap(({ contacts }) => contacts);
  yield* inSteps(cards, (card) => card.keepOutline());
  if (cards.length < MANY_CARDS) return;
  yield* prepareCountries();
  yield duplicatesIn(writableAmong(contents));
  yield* inSteps(cards, (card) => isFlagged(card));
  yield* rehearseFilters(contents);
}

/** Code that V8 has not yet compiled takes twice as long. The answers are thrown away. */
function* rehearseFilters(contents: readonly Contents[]): Generator<void> {
  if (rehearsed) return;
  const filters = [
    byGroup(contents.flatMap(({ groups }) => groups)[0]?.location.id ?? 'Family'),
    byOrganization('School'),
    byPlace('Paris'),
    byFields('has', ['note']),
    byOccasion('any', { withinDays: 30 }),
    byOccasion('birthday', { month: 3 }),
    byModified('2020-01-01'),
  ];
  const candidates = everybodyIn(contents);
  for (let round = 0; round < REHEARSALS; round++)
    for (const filter of filters) yield void filter(candidates, contents);
  rehearsed = true;
}
