// One change or earlier write, laid out as in a contacts app.
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { ChangeView, WriteView } from '../view.ts';
import { useCard, useIsNear, usePhoto } from './cards.ts';
import { CardFields, fieldsToShow, Lines, Value } from './fields.tsx';
import { ACTIONS, fieldLabel, signalsSentence, withPlainFields } from './words.ts';

interface RowProps {
  item: ChangeView | WriteView;
  showsNames: boolean;
  /** Comes before the avatar, in a label with it and the name. */
  checkbox?: JSX.Element;
  /** Stands opposite the name, where the heading is otherwise. */
  aside?: ComponentChildren;
  /** Sentences that go below the fields. */
  children?: ComponentChildren;
}

/** The element with this id says who a row is about. */
export function titleId(key: string): string {
  return `title-${encodeURIComponent(key)}`;
}

export function Row({ item, showsNames, checkbox, aside, children }: RowProps): JSX.Element {
  const { key, action, kind, heading } = item;
  const element = useRef<HTMLDivElement>(null);
  const isNear = useIsNear(element);
  const card = useCard(key, showsNames, isNear);
  const side = card?.photo.after ? 'after' : 'before';
  const photo = usePhoto(key, side, isNear && card?.photo[side] === true);
  const isChange = 'state' in item;
  const letters = item.initials.match(/\p{L}/gu) ?? [];
  const hue = letters.reduce((sum, letter) => sum * 31 + letter.charCodeAt(0) * 47, 0) % 360;
  const about = card?.subtitle ? <bdi>{card.subtitle}</bdi> : isChange && item.shape;
  const lines = isChange ? item.lines : [];
  const fields = card ? fieldsToShow(item, card) : [];
  const isLeftOut = (field: string): boolean => !fields.some((shown) => shown.field === field);
  const otherFields = isChange ? [] : item.changedFields.filter(isLeftOut);
  const remarks = new Set(lines.flatMap((line) => line.remarks));
  const place = card ? <Books names={card.books} /> : heading;
  const Head = checkbox ? 'label' : 'div';

  return (
    <div ref={element} class="row">
      <Head class="head">
        {checkbox}
        <span class={`avatar ${kind}`} style={{ '--hue': String(hue) }} aria-hidden="true">
          {photo ? <img src={photo} alt="" /> : letters.join('') || null}
        </span>
        <span class="who">
          <span class="title" id={titleId(key)}>
            <span class={`badge ${action}`}>
              {ACTIONS[action][isChange ? 'verb' : 'past']}
              {kind === 'group' && ' group'}
            </span>{' '}
            <bdi class="name">
              {card?.name || letters.map((letter) => `${letter}.`).join(' ') || `A ${kind}`}
            </bdi>
          </span>
          {about && <span class="about">{about}</span>}
        </span>
      </Head>
      {aside ? <div class="aside">{aside}</div> : <p class="aside heading">{place}</p>}
      <div class="details">
        {card && card.signals.length > 0 && <p class="note caution">{signalsSentence(card.signals)}</p>}
        {card && <CardFields item={item} card={card} fields={fields} isNear={isNear} />}
        <Lines lines={lines.filter(({ field }) => isLeftOut(field))} />
        {otherFields.length > 0 && <p>Changed: {otherFields.map(fieldLabel).join(', ')}</p>}
        {[...remarks].map((remark) => (
          <p class="muted">{withPlainFields(remark)}</p>
        ))}
        {children}
        {aside && <p class="heading">{place}</p>}
      </div>
    </div>
  );
}

function Books({ names: [book = '', destination] }: { names: readonly string[] }): JSX.Element {
  return destination === undefined ? (
    <>
      Address book <Value text={book} />
    </>
  ) : (
    <>
      From <Value text={book} /> to <Value text={destination} />
    </>
  );
}
