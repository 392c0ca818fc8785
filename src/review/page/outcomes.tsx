// What became of the changes that no longer wait, and the earlier writes. Both can be undone from here.
import type { JSX, TargetedMouseEvent } from 'preact';
import { useState } from 'preact/hooks';
import { addTo } from '../../text/multimap.ts';
import type { ChangeView, WriteView } from '../view.ts';
import type { Send } from './connection.ts';
import { Row, titleId } from './row.tsx';

const WRITES_AT_A_TIME = 50;
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const OUTCOMES = {
  making: { label: 'In progress', tone: 'plain' },
  made: { label: 'Made', tone: 'good' },
  undoing: { label: 'Undoing', tone: 'plain' },
  undone: { label: 'Undone', tone: 'plain' },
  notUndone: { label: 'Not undone', tone: 'bad' },
  failed: { label: 'Failed', tone: 'bad' },
  heldBack: { label: 'Held back', tone: 'bad' },
  declined: { label: 'Declined', tone: 'plain' },
  withdrawn: { label: 'Withdrawn', tone: 'plain' },
  unconfirmed: { label: 'Not confirmed', tone: 'bad' },
  unknown: { label: 'Outcome unknown', tone: 'bad' },
};

type Item = ChangeView | WriteView;

interface Shared {
  showsNames: boolean;
  /** Absent once the server has gone. */
  send: Send | undefined;
}

function outcomeOf(item: Item, isConnected: boolean): (typeof OUTCOMES)[keyof typeof OUTCOMES] {
  const state = 'state' in item ? item.state : 'made';
  if (item.undo?.state === 'running') return isConnected ? OUTCOMES.undoing : OUTCOMES.unknown;
  if (item.undo?.state === 'done') return OUTCOMES.undone;
  if (item.undo?.state === 'failed') return OUTCOMES.notUndone;
  if (item.isUnconfirmed) return OUTCOMES.unconfirmed;
  if (state === 'waiting' || state === 'approved') return isConnected ? OUTCOMES.making : OUTCOMES.unknown;
  return OUTCOMES[state === 'held_back' ? 'heldBack' : state];
}

/** An undo that failed may work later: once a newer write is undone, or the server is back. */
function canUndo({ undo }: Item): boolean {
  return undo?.state === 'possible' || undo?.state === 'failed';
}

export function isUnderWay({ state, undo }: ChangeView): boolean {
  return state === 'approved' || undo?.state === 'running';
}

/** Changes that were answered together, newest first. Those withdrawn between two presses count as one lot. */
export function lotsOf(changes: readonly ChangeView[]): ChangeView[][] {
  const lots = new Map<number, ChangeView[]>();
  let latest = 0;
  for (const change of changes.filter(({ state }) => state !== 'waiting')) {
    latest = Math.max(latest, change.round ?? 0);
    addTo(lots, change.round ?? latest + 0.5, change);
  }
  return [...lots].toSorted(([one], [other]) => other - one).map(([, lot]) => lot);
}

/** Such as "37 made, 1 failed, 2 declined". */
export function tallyOf(lot: readonly ChangeView[], isConnected: boolean): string {
  const outcomes = lot.map((change) => outcomeOf(change, isConnected));
  return Object.values(OUTCOMES)
    .map((outcome) => ({ ...outcome, count: outcomes.filter((other) => other === outcome).length }))
    .flatMap(({ label, count }) => (count > 0 ? `${count} ${label.toLowerCase()}` : []))
    .join(', ');
}

export function Outcomes({ lots, ...shared }: Shared & { lots: readonly ChangeView[][] }): JSX.Element {
  const { send } = shared;
  const newestToUndo = lots.find((lot) => lot.some((change) => canUndo(change) || isUnderWay(change)));
  const needsAttention = (change: ChangeView): boolean => outcomeOf(change, true).tone === 'bad';
  return (
    <>
      {lots.map((lot) => {
        const isBusy = lot.some(isUnderWay);
        const keys = lot.filter(canUndo).map(({ key }) => key);
        return (
          <section key={lot[0]?.key}>
            <div class="section-head">
              <h2>{tallyOf(lot, send !== undefined)}</h2>
              {send && lot === newestToUndo && keys.length > 0 && (
                <button aria-disabled={isBusy} onClick={deliberate(() => isBusy || send('undo', keys))}>
                  Undo all
                </button>
              )}
            </div>
            <div class="panel">
              {[...lot.filter(needsAttention), ...lot.filter((change) => !needsAttention(change))].map(
                (change) => (
                  <Outcome key={change.key} item={change} {...shared} />
                ),
              )}
            </div>
          </section>
        );
      })}
    </>
  );
}

export function Earlier({ writes, ...shared }: Shared & { writes: readonly WriteView[] }): JSX.Element {
  const [count, setCount] = useState(WRITES_AT_A_TIME);
  return (
    <section>
      <div class="section-head">
        <h2>Earlier writes</h2>
      </div>
      <div class="panel">
        {writes.slice(0, count).map((write) => (
          <Outcome key={write.key} item={write} {...shared} />
        ))}
      </div>
      {writes.length > count && (
        <button class="quiet more" onClick={() => setCount(count + WRITES_AT_A_TIME)}>
          Show older writes
        </button>
      )}
    </section>
  );
}

function Outcome({ item, showsNames, send }: Shared & { item: Item }): JSX.Element {
  const { key, undo } = item;
  const outcome = outcomeOf(item, send !== undefined);
  const reason = undo?.state === 'failed' ? undo.reason : 'state' in item && item.reason;
  const aside = (
    <>
      {'time' in item && <time dateTime={item.time}>{TIME.format(new Date(item.time))}</time>}
      {('state' in item || outcome !== OUTCOMES.made) && (
        <span class={`outcome ${outcome.tone}`}>{outcome.label}</span>
      )}
      {send && canUndo(item) && (
        <button aria-describedby={titleId(key)} onClick={deliberate(() => send('undo', [key]))}>
          Undo
        </button>
      )}
      {send && outcome === OUTCOMES.heldBack && (
        <button aria-describedby={titleId(key)} onClick={deliberate(() => send('reopen', key))}>
          Review again
        </button>
      )}
    </>
  );
  return (
    <article class="item" aria-labelledby={titleId(key)} tabIndex={-1}>
      <Row item={item} showsNames={showsNames} aside={aside}>
        {reason && outcome !== OUTCOMES.declined && (
          <p class={outcome.tone === 'bad' ? 'note problem' : 'note'}>{reason}</p>
        )}
      </Row>
    </article>
  );
}

/**
 * For a button that appears where another was just pressed, and goes once it has worked. The second half of a
 * double click does not count, and the keyboard keeps its place.
 */
function deliberate(act: () => unknown): (event: TargetedMouseEvent<HTMLElement>) => void {
  return ({ detail, currentTarget }) => {
    if (detail > 1) return;
    currentTarget.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
    act();
  };
}
