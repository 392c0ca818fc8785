// Which waiting changes are ticked, and how they are grouped. A delete follows the changes that it rests on.
import type { Answer, ChangeView, Choices } from '../view.ts';

export interface Tick {
  change: ChangeView;
  isTicked: boolean;
  /** A change that it rests on is unticked, or was not made. */
  isAlone: boolean;
}

/** One for each waiting change, in their order. */
export function ticksOf(changes: readonly ChangeView[], choices: Choices): Tick[] {
  const [unticked, tickedAlone] = [new Set(choices.unticked), new Set(choices.alone)];
  // One that was sent again has left the list, and counts as not made.
  const goAhead = new Set<string>();
  const ticks: Tick[] = [];
  for (const change of changes) {
    const { key, state, restsOn, undo } = change;
    if (state === 'waiting') {
      const isAlone = restsOn.some((other) => !goAhead.has(other));
      const isTicked = !unticked.has(key) && (!isAlone || tickedAlone.has(key));
      ticks.push({ change, isTicked, isAlone });
      if (isTicked) goAhead.add(key);
    } else if ((state === 'approved' || state === 'made') && undo?.state !== 'done') goAhead.add(key);
  }
  return ticks;
}

/** Ticking a delete alone holds only until one of the changes that it rests on is ticked or unticked again. */
export function toggled(choices: Choices, ticks: readonly Tick[], tick: Tick): Choices {
  const { key } = tick.change;
  const others = new Map(ticks.flatMap(({ change }) => (change.key === key ? [] : [[change.key, change]])));
  const unticked = choices.unticked.filter((other) => others.has(other));
  const alone = choices.alone.filter((other) => others.get(other)?.restsOn.includes(key) === false);
  if (tick.isTicked) unticked.push(key);
  else if (tick.isAlone) alone.push(key);
  return { ...choices, unticked, alone };
}

export function answerOf(ticks: readonly Tick[]): Answer {
  const keysWhere = (test: (tick: Tick) => boolean): string[] =>
    ticks.filter(test).map(({ change }) => change.key);
  return {
    approve: keysWhere(({ isTicked }) => isTicked),
    alone: keysWhere(({ isTicked, isAlone }) => isTicked && isAlone),
    decline: keysWhere(({ isTicked }) => !isTicked),
  };
}

/**
 * Puts each delete together with the changes that it rests on. A group stands where its newest change does,
 * so that whatever arrives shows at the end of the list, and never among what the person has already read.
 */
export function groupsOf(ticks: readonly Tick[]): Tick[][] {
  const groups = new Set<Tick[]>();
  const groupOf = new Map<string, Tick[]>();
  for (const tick of ticks) {
    const joined = new Set(tick.change.restsOn.map((key) => groupOf.get(key)));
    const group = [...[...joined].flatMap((earlier) => earlier ?? []), tick];
    for (const earlier of joined) if (earlier) groups.delete(earlier);
    for (const { change } of group) groupOf.set(change.key, group);
    groups.add(group);
  }
  return [...groups];
}
