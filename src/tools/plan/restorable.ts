import { isUtf8 } from 'node:buffer';
import type { Subject } from '../../books/write/change.ts';
import { MAX_RAW_VCARD_BYTES } from '../../limits.ts';
import { cardBytes, cardCount, withoutPhotos } from '../../vcard/syntax/card.ts';
import { join, say, type Message } from '../../messages/message.ts';
import type { ToolContext } from '../contract/handler.ts';

/** The text that a deletion hands back, and what the person must hear beforehand if it is not the whole card. */
export function restorable(
  { stored, card }: Subject,
  context: ToolContext,
): { vcard?: string; warning: Message } {
  const usable = (bytes: Buffer): boolean =>
    bytes.length <= MAX_RAW_VCARD_BYTES && context.fits('vcard', bytes.toString());
  const bytes = [stored.bytes, cardBytes(withoutPhotos(card))].find(usable);

  const warnings: Message[] = [];
  if (!bytes)
    warnings.push(say`The card is too large to be handed back, so it cannot be restored from the result.`);
  else if (bytes !== stored.bytes) {
    warnings.push(
      say`The card is too large to be handed back whole: its photo is left out and cannot be restored.`,
    );
  }
  const vcard = bytes && textOf(bytes);
  if (vcard?.lossy)
    warnings.push(say`The card is not valid UTF-8, so some characters cannot be handed back exactly.`);
  if (bytes && stored.mayBeConverted)
    warnings.push(say`The server converts this card on reading, so what is handed back may lack details.`);
  if (cardCount(card) > 1)
    warnings.push(say`The id holds ${cardCount(card)} vCards, and all of them are deleted.`);
  for (const warning of warnings) context.note(warning);
  return {
    vcard: vcard?.text,
    warning: join(
      warnings.map((warning) => say` ${warning}`),
      '',
    ),
  };
}

/** A fold inside a character is the one fault of encoding that can be mended without a guess. */
function textOf(bytes: Buffer): { text: string; lossy: boolean } {
  const mended = isUtf8(bytes)
    ? bytes
    : Buffer.from(bytes.toString('latin1').replace(/\r?\n[ \t](?=[\x80-\xbf])/g, ''), 'latin1');
  return { text: mended.toString(), lossy: !isUtf8(mended) };
}

/** What the person must hear beforehand when an update's `previous` will not fit into the result. */
export function undoWarning(previous: object, context: ToolContext): Message {
  if (context.fits('previous', previous)) return say``;
  return say` The old values are too large to be handed back whole, so this cannot be undone from the result.`;
}
