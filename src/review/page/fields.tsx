// What a change does to a card: as the question's lines, or as the card's fields before and after.
import type { ComponentChildren, JSX } from 'preact';
import type { CardView, ChangeView, LineView, Side, WriteView } from '../view.ts';
import { usePhoto } from './cards.ts';
import { fieldLabel } from './words.ts';

const NAME_FIELDS = new Set(['formatted_name', 'given_name', 'family_name']);

/** Text that a stranger or the assistant wrote. It stays in its box, and cannot turn the text around it. */
export function Value({ text }: { text: string }): JSX.Element {
  return <bdi class="value">{text}</bdi>;
}

function Field({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <dt>{fieldLabel(name)}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Lines({ lines }: { lines: readonly LineView[] }): JSX.Element {
  return (
    <dl class="fields">
      {lines.map(({ field, action, count, others, given, withheld }) => (
        <Field name={field}>
          <span>
            {count} {action}
            {others ? ':' : (given !== undefined || withheld) && ','}
          </span>
          {others && <bdi> {others}</bdi>}
          {(given !== undefined || withheld) && <span class="muted"> from the assistant: </span>}
          {given !== undefined && <Value text={given} />}
          {withheld && <span class="caution">withheld, as it looks like an instruction or a disguise</span>}
        </Field>
      ))}
    </dl>
  );
}

/** The card's fields with a changed photo, and without what would only repeat the name above them. */
export function fieldsToShow(
  item: ChangeView | WriteView,
  { name, fields, photo }: CardView,
): CardView['fields'] {
  if (item.action !== 'update')
    return fields.filter(
      ({ field, before }) => !NAME_FIELDS.has(field) || !before.every((text) => name.includes(text)),
    );
  const changesPhoto = 'lines' in item && item.lines.some(({ field }) => field === 'photo');
  return changesPhoto && (photo.before || photo.after)
    ? [...fields, { field: 'photo', before: [], after: [] }]
    : fields;
}

interface CardFieldsProps {
  item: ChangeView | WriteView;
  card: CardView;
  fields: CardView['fields'];
  isNear: boolean;
}

export function CardFields({ item, card, fields, isNear }: CardFieldsProps): JSX.Element {
  const isPastUpdate = item.action === 'update' && 'time' in item;
  const valuesOn = (side: Side, field: string, texts: readonly string[]): JSX.Element[] =>
    field === 'photo' && card.photo[side]
      ? [<Thumbnail itemKey={item.key} side={side} isNear={isNear} />]
      : texts.map((text) => <Value text={text} />);

  return (
    <dl class="fields">
      {fields.map(({ field, before, after }) => {
        if (!after) {
          return (
            <Field name={field}>
              {isPastUpdate && <span class="muted">{before.length > 0 ? 'was ' : 'was empty'}</span>}
              {valuesOn('before', field, before)}
            </Field>
          );
        }
        const [was, is] = [new Set(before), new Set(after)];
        const kept = new Set(before.filter((text) => is.has(text)));
        const removed = valuesOn(
          'before',
          field,
          [...was].filter((text) => !kept.has(text)),
        );
        const added = valuesOn(
          'after',
          field,
          [...is].filter((text) => !kept.has(text)),
        );
        return (
          <Field name={field}>
            {[...kept].map((text) => (
              <Value text={text} />
            ))}
            {removed.map((value) => (
              <del>
                <span class="for-screen-readers"> removed: </span>
                {value}
              </del>
            ))}
            {added.map((value) => (
              <ins>
                <span class="for-screen-readers"> added: </span>
                {value}
              </ins>
            ))}
          </Field>
        );
      })}
    </dl>
  );
}

function Thumbnail({ itemKey, side, isNear }: { itemKey: string; side: Side; isNear: boolean }): JSX.Element {
  const url = usePhoto(itemKey, side, isNear);
  return <span class="thumbnail">{url && <img src={url} alt={`Photo ${side} the change`} />}</span>;
}
