// How a new value is spelled for the apps that a card comes from.
import type { Octets } from '../../text/octets.ts';
import { ANDROID, androidParts } from '../fields/android.ts';
import { wrapLabel } from '../read/labels.ts';
import type { Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import {
  styleOf,
  textValue,
  withComponents,
  writeLine,
  type Draft,
  type Style,
} from '../syntax/serialize.ts';

export interface Dialect {
  readonly style: Style;
  readonly isApple: boolean;
  readonly isAndroid: boolean;
  /** Apple's and Nextcloud's apps keep to their own properties in vCard 4.0 too. */
  readonly takesRfc9554: boolean;
}

/** `label` is one that the line cannot state itself, and that needs Apple's X-ABLabel beside it. */
export type LabelledDraft = Draft & { readonly label?: string };

/** Android writes this many components on each of its own lines. */
const ANDROID_COMPONENTS = 16;

export function dialectOf(card: Card): Dialect {
  const style = styleOf(card);
  const has = (property: string): boolean => card.lines.some(({ name }) => name === property);
  const producer = card.lines.find(({ name }) => name === 'PRODID')?.text ?? '';
  return {
    style,
    isApple: /apple/i.test(producer),
    isAndroid: has(ANDROID),
    takesRfc9554:
      style.version === '4.0' && !has('X-SOCIALPROFILE') && !/apple|nextcloud|sabre/i.test(producer),
  };
}

/** One of Android's own lines. A label among `types` is stored as its number, and any other as text. */
export function androidDraft(
  kind: string,
  text: string,
  label: string,
  types: readonly string[],
  style: Style,
): Draft {
  const type = types.findIndex((known) => known.toLowerCase() === label.toLowerCase()) + 1;
  const texts = [kind, text, String(type), type === 0 ? label : ''];
  return {
    spelling: ANDROID,
    value: withComponents([], new Map(texts.entries()), ANDROID_COMPONENTS, style),
  };
}

/** The value of one of Android's own lines, with another text in it. */
export function androidValue(line: Line, text: string, style: Style): Octets {
  return withComponents(androidParts(line), new Map([[1, text]]), 0, style);
}

export function labelledLines(draft: Draft, label: string, group: string, style: Style): Line[] {
  return [
    writeLine({ ...draft, spelling: `${group}.${draft.spelling}` }, style),
    labelLine(label, group, style),
  ];
}

export function labelLine(label: string, group: string, style: Style): Line {
  return writeLine({ spelling: `${group}.X-ABLabel`, value: textValue(wrapLabel(label), style) }, style);
}
