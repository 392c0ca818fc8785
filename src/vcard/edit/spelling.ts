// How a new value is spelled for the apps that a card comes from.
import { ANDROID, androidParts } from '../fields/android.ts';
import { wrapLabel } from '../read/labels.ts';
import type { Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import type { Octets } from '../../text/octets.ts';
import {
  styleOf,
  textValue,
  withComponents,
  writeLine,
  type Draft,
  type Style,
} from '../syntax/serialize.ts';
import { groupNamer } from './revise.ts';

function producerOf({ lines }: Card): string {
  return lines.find(({ name }) => name === 'PRODID')?.text ?? '';
}

export function isFromApple(card: Card): boolean {
  return /apple/i.test(producerOf(card));
}

/** Apple's and Nextcloud's apps keep to their own properties in vCard 4.0 too. */
export function takesRfc9554(card: Card): boolean {
  const hasOwnProfile = card.lines.some(({ name }) => name === 'X-SOCIALPROFILE');
  return (
    styleOf(card).version === '4.0' && !hasOwnProfile && !/apple|nextcloud|sabre/i.test(producerOf(card))
  );
}

export function isFromAndroid({ lines }: Card): boolean {
  return lines.some(({ name }) => name === ANDROID);
}

/** The value of one of Android's own lines, with another text in it. */
export function androidValue(line: Line, text: string, style: Style): Octets {
  return withComponents(androidParts(line), new Map([[1, text]]), 0, style);
}

/** A new line, and with a label, Apple's line for that in a group of their own. */
export function newLines(card: Card, draft: Draft, label: string | undefined): Line[] {
  const style = styleOf(card);
  return label === undefined
    ? [writeLine(draft, style)]
    : labelledLines(draft, label, groupNamer(card)(), style);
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
