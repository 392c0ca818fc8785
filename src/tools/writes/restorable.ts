// What a result hands back of a card that is gone, and what the person must hear where only the history keeps it.
import { isUtf8 } from 'node:buffer';
import type { Subject } from '../../books/write/change.ts';
import { MAX_RAW_VCARD_BYTES } from '../../limits.ts';
import { join, say, type Message } from '../../messages/message.ts';
import { type Card, cardBytes, cardCount, withoutPhotos } from '../../vcard/syntax/card.ts';
import type { ToolContext } from '../handler/handler.ts';

const PHOTO_LOST = say`This destroys a photo.`;
const PHOTO_LEFT_OUT = say`The card is too large to be handed back whole, so the result leaves out its photo.`;

/** The `vcard` of a deletion's result, and the warnings for its question. A photo that another card has is no loss. */
export function restorable(
  { stored, card }: Subject,
  context: ToolContext,
): { vcard?: string; warnings: (isPhotoHeld?: boolean) => Message[] } {
  const usable = (bytes: Buffer): boolean =>
    bytes.length <= MAX_RAW_VCARD_BYTES && context.fits('vcard', bytes.toString());
  const bytes = [stored.bytes, cardBytes(withoutPhotos(card))].find(usable);
  const vcard = bytes && textOf(bytes);

  const gaps: Message[] = [];
  if (!bytes) gaps.push(say`The card is too large to be handed back in the result.`);
  else if (bytes !== stored.bytes) gaps.push(PHOTO_LEFT_OUT);
  if (vcard?.lossy) gaps.push(say`The card is not valid UTF-8, so the result cannot give it exactly.`);
  for (const gap of gaps) context.note(say`${gap} undo_token restores all of it.`);

  const warnings: Message[] = [];
  if (stored.mayBeConverted)
    warnings.push(say`The server converts this card on reading, so a restored card may lack details.`);
  if (cardCount(card) > 1)
    warnings.push(say`The id holds ${cardCount(card)} vCards, and all of them are deleted.`);
  warnings.forEach(context.note);
  const lossesIf = (isPhotoHeld: boolean): Message[] =>
    photosOf(card).length > (isPhotoHeld ? 1 : 0)
      ? [PHOTO_LOST, ...gaps]
      : gaps.filter((gap) => gap !== PHOTO_LEFT_OUT);
  return {
    vcard: vcard?.text,
    warnings: (isPhotoHeld = false) => [...warnings, ...untilServerStops(lossesIf(isPhotoHeld), context)],
  };
}

/** The warnings for an update that takes away what `previous` cannot hand back. */
export function updateWarnings(before: Card, after: Card, previous: object, context: ToolContext): Message[] {
  const kept = new Set(photosOf(after));
  const losses = photosOf(before).some((photo) => !kept.has(photo)) ? [PHOTO_LOST] : [];
  if (!context.fits('previous', previous))
    losses.push(say`The old values are too large to be handed back whole in the result.`);
  return untilServerStops(losses, context);
}

export function photosOf({ lines }: Card): string[] {
  return lines.filter(({ name, value }) => name === 'PHOTO' && value !== '').map(({ value }) => value);
}

function untilServerStops(losses: readonly Message[], { history }: ToolContext): Message[] {
  if (losses.length === 0 || history.durable) return [];
  return [say`${join(losses, ' ')} It can be undone only until this server stops.`];
}

/** A fold inside a character is the one fault of encoding that can be mended without a guess. */
function textOf(bytes: Buffer): { text: string; lossy: boolean } {
  const mended = isUtf8(bytes)
    ? bytes
    : Buffer.from(bytes.toString('latin1').replace(/\r?\n[ \t](?=[\x80-\xbf])/g, ''), 'latin1');
  return { text: mended.toString(), lossy: !isUtf8(mended) };
}
