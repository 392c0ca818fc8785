// The review page. Every text goes in as a text node, so nothing on a card can become markup.
import { type JSX, render } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Answer, Choices, View } from '../view.ts';
import { type Ending, followNews, post, type Send } from './connection.ts';
import { Earlier, isUnderWay, lotsOf, Outcomes, tallyOf } from './outcomes.tsx';
import { ticksOf } from './ticks.ts';
import { Waiting } from './waiting.tsx';
import { counted } from './words.ts';

const ENDINGS: Record<Ending, string> = {
  refused:
    'This address has been used or has expired. The page opens by itself whenever there is something to review.',
  replaced: 'This review goes on in a newer tab. You can close this one.',
  gone: 'carddav-mcp has stopped, so this page is no longer connected.',
};

function Page(): JSX.Element {
  const [view, setView] = useState<View>();
  const [choices, setChoices] = useState<Choices>();
  const [ending, setEnding] = useState<Ending>();

  useEffect(() => {
    void followNews((news) => {
      setView(news.view);
      setChoices((own) => own ?? news.choices);
    }).then((reason) => {
      setEnding(reason);
      if (reason === 'replaced') window.close();
    });
  }, []);

  if (view && choices && ending !== 'replaced')
    return <Review view={view} choices={choices} setChoices={setChoices} isConnected={!ending} />;
  return (
    <main>
      <h1>Your contacts</h1>
      <p class="empty" role="status">
        {ending && ENDINGS[ending]}
      </p>
    </main>
  );
}

interface ReviewProps {
  view: View;
  choices: Choices;
  setChoices: (choices: Choices) => void;
  isConnected: boolean;
}

function Review({ view, choices, setChoices, isConnected }: ReviewProps): JSX.Element {
  const main = useRef<HTMLElement>(null);
  const [wasLost, setWasLost] = useState(false);
  const showsNames = choices.showsNames ?? view.startsWithNames;
  const ticks = ticksOf(view.changes, choices);
  const lots = lotsOf(view.changes);
  const waits = ticks.length > 0 && isConnected ? `${counted(ticks.length, 'change')} to review` : undefined;
  const isBusy = view.changes.some(isUnderWay);
  const tally = lots[0] && (isBusy ? 'Working' : tallyOf(lots[0], isConnected));

  useEffect(() => {
    document.title = [waits ?? 'Your contacts', view.account, 'carddav-mcp'].filter(Boolean).join(' · ');
  }, [waits, view.account]);

  const send: Send = (name, body) => void post(name, body).then((wasTaken) => setWasLost(!wasTaken));
  const shared = { showsNames, send: isConnected ? send : undefined };

  function choose(next: Choices): void {
    setChoices(next);
    send('choices', next);
  }

  /** The focus leaves the buttons, where a stray key would answer the next question. */
  function answer(pressed: Answer): void {
    send('answer', pressed);
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  return (
    <>
      <header>
        <img src="icon.svg" alt="" />
        <h1>Your contacts {view.account && <bdi class="muted">{view.account}</bdi>}</h1>
        <button
          class="switch"
          aria-pressed={showsNames}
          onClick={() => choose({ ...choices, showsNames: !showsNames })}
        >
          Show names
        </button>
      </header>
      <main ref={main} tabIndex={-1}>
        <p class="for-screen-readers" role="status">
          {[waits, tally].filter(Boolean).join('. ')}
        </p>
        {(!isConnected || wasLost) && (
          <p class="banner" role="alert">
            {isConnected ? 'That did not reach carddav-mcp. Try again.' : ENDINGS.gone}
            {!isConnected &&
              ticks.length > 0 &&
              ' The changes that were waiting were not made. Ask your assistant to send them again.'}
          </p>
        )}
        {ticks.length > 0 && (
          <Waiting
            ticks={ticks}
            choices={choices}
            showsNames={showsNames}
            isConnected={isConnected}
            onChoose={choose}
            onAnswer={answer}
          />
        )}
        <Outcomes lots={lots} {...shared} />
        {view.earlier.length > 0 && <Earlier writes={view.earlier} {...shared} />}
        {view.changes.length + view.earlier.length === 0 && (
          <p class="empty">Nothing waits for you, and nothing has been changed.</p>
        )}
      </main>
      {isConnected && !view.keepsHistory && (
        <footer>
          The latest changes can be undone until carddav-mcp stops, which it does with your assistant.
        </footer>
      )}
    </>
  );
}

// A browser may put a new address into this tab, and only the fragment would differ.
addEventListener('hashchange', () => location.reload());
render(<Page />, document.body);
