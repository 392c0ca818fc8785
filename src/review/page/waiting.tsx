// The changes that wait for the person, and the two buttons that answer them.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Answer, Choices } from '../view.ts';
import { Row, titleId } from './row.tsx';
import { answerOf, groupsOf, type Tick, toggled } from './ticks.ts';
import { ACTIONS, counted, withPlainFields } from './words.ts';

/** A press this soon after a change has appeared was decided on before it, or was meant for another window. */
const REACTION_MS = 700;
/** The one warning that is good news. In a long list of deletes, the others must stand out from it. */
const NOTHING_LOST = /^Another card (holds|will hold) all/;

interface WaitingProps {
  ticks: readonly Tick[];
  choices: Choices;
  showsNames: boolean;
  isConnected: boolean;
  onChoose: (choices: Choices) => void;
  onAnswer: (answer: Answer) => void;
}

export function Waiting({
  ticks,
  choices,
  showsNames,
  isConnected,
  onChoose,
  onAnswer,
}: WaitingProps): JSX.Element {
  const firstButton = useRef<HTMLButtonElement>(null);
  const [isSeen, markSeen] = useIsSeen(ticks);
  const answer = answerOf(ticks);
  const keys = ticks.map(({ change }) => change.key);
  const anyTicked = answer.approve.length > 0;
  const canDecline = isConnected && isSeen;
  const canMake = canDecline && anyTicked;
  const deletes = ticks.filter(({ change, isTicked }) => isTicked && change.action === 'delete').length;

  // The person may be far down among earlier writes when a question comes.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, []);

  return (
    <section aria-labelledby="waiting">
      <div class="section-head">
        <div>
          <h2 id="waiting">
            {counted(ticks.length, 'change')} {isConnected ? 'to review' : 'left unanswered'}
          </h2>
          <p class="kinds">{kindsOf(ticks)}</p>
        </div>
        {ticks.length > 1 && isConnected && (
          <div>
            <button class="quiet skip" onClick={() => firstButton.current?.focus()}>
              Skip the list
            </button>
            <button
              class="quiet"
              onClick={() => onChoose({ ...choices, unticked: anyTicked ? keys : [], alone: [] })}
            >
              {anyTicked ? 'Untick all' : 'Tick all'}
            </button>
          </div>
        )}
      </div>

      <ul>
        {groupsOf(ticks).flatMap((group) =>
          group.map((tick, index) => (
            <li
              key={tick.change.key}
              class={`item ${tick.change.action}`}
              data-ticked={tick.isTicked}
              data-joins-previous={index > 0}
              data-joins-next={index < group.length - 1}
            >
              <WaitingRow
                tick={tick}
                showsNames={showsNames}
                onToggle={isConnected ? () => onChoose(toggled(choices, ticks, tick)) : undefined}
              />
            </li>
          )),
        )}
      </ul>

      {/* Whoever moves to a button by keyboard does so on purpose. */}
      <div
        class="bar"
        onFocusIn={({ currentTarget }) => currentTarget.querySelector(':focus-visible') && markSeen()}
      >
        <p>{isConnected && summaryOf(answer, deletes)}</p>
        <button
          ref={firstButton}
          aria-disabled={!canDecline}
          onClick={() => canDecline && onAnswer({ approve: [], alone: [], decline: keys })}
        >
          {ticks.length > 1 ? 'Decline all' : 'Decline'}
        </button>
        <button class="primary" aria-disabled={!canMake} onClick={() => canMake && onAnswer(answer)}>
          Make {counted(answer.approve.length, 'change')}
        </button>
      </div>
    </section>
  );
}

interface WaitingRowProps {
  tick: Tick;
  showsNames: boolean;
  onToggle: (() => void) | undefined;
}

function WaitingRow({
  tick: { change, isTicked, isAlone },
  showsNames,
  onToggle,
}: WaitingRowProps): JSX.Element {
  const title = titleId(change.key);
  const warnings = isAlone ? change.warningsAlone : change.warnings;
  const checkbox = (
    <input
      type="checkbox"
      checked={isTicked}
      disabled={!onToggle}
      aria-labelledby={title}
      aria-describedby={`${title}-warnings`}
      onChange={onToggle}
    />
  );
  return (
    <Row item={change} showsNames={showsNames} checkbox={checkbox}>
      <p id={`${title}-warnings`} class={isAlone ? 'note caution' : undefined}>
        {isAlone && 'This rests on a change that is not being made. '}
        {warnings.map((warning) => (
          <span class={NOTHING_LOST.test(warning) ? 'good' : 'caution'}>{withPlainFields(warning)} </span>
        ))}
        {isAlone && !isTicked && 'Tick it to go ahead anyway.'}
      </p>
    </Row>
  );
}

/** Whether the person has had time to see every change. The second value says that they have. */
function useIsSeen(ticks: readonly Tick[]): [boolean, () => void] {
  const [seen, setSeen] = useState(new Set<string>());
  const keys = ticks.map(({ change }) => change.key);
  const markSeen = (): void => setSeen(new Set(keys));
  useLayoutEffect(() => {
    let timer = setTimeout(markSeen, REACTION_MS);
    const startOver = (): void => {
      clearTimeout(timer);
      setSeen(new Set());
      timer = setTimeout(markSeen, REACTION_MS);
    };
    document.addEventListener('visibilitychange', startOver);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', startOver);
    };
  }, [keys.join()]);
  return [keys.every((key) => seen.has(key)), markSeen];
}

function kindsOf(ticks: readonly Tick[]): JSX.Element[] {
  return Object.entries(ACTIONS).flatMap(([action, { noun }]) => {
    const count = ticks.filter(({ change }) => change.action === action).length;
    return count > 0 ? <span class={action}>{counted(count, noun)} </span> : [];
  });
}

function summaryOf({ approve, decline }: Answer, deletes: number): string {
  if (approve.length === 0) return 'Nothing is ticked.';
  const sentences = [
    deletes > 0 && `${counted(deletes, 'card')} will be deleted.`,
    decline.length > 0 && `${counted(decline.length, 'unticked change')} will be declined.`,
  ];
  return sentences.filter(Boolean).join(' ') || 'Nothing changes until you say so.';
}
