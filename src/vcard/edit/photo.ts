import { isDeepStrictEqual } from 'node:util';
import { say } from '../../messages/message.ts';
import { rowOf } from '../fields/kinds.ts';
import { readTags } from '../read/entries.ts';
import { imageType, inlineData, readPhoto, storedPhoto } from '../read/photo.ts';
import type { Card } from '../syntax/card.ts';
import { escapeUri } from '../syntax/escapes.ts';
import { Line } from '../syntax/line.ts';
import { toOctets } from '../../text/octets.ts';
import { parametersOf, styleOf, writeLine, type Draft, type Style } from '../syntax/serialize.ts';
import { badValue } from './arguments.ts';
import { addLines, removeLines } from './revise.ts';

/** Gives the card the photo of `source`, in place of its own and in its own version. */
export function copyPhoto(card: Card, source: Card): Card {
  const photo = storedPhoto(source);
  if (!photo)
    throw badValue(say`photo_from`, say`names a card that has no photo. Give the id of one that has.`);
  if (isDeepStrictEqual(readPhoto(card), photo.item)) return card;
  return addLines(clearPhoto(card), [photoIn(photo.line, styleOf(card))]);
}

export function clearPhoto(card: Card): Card {
  if (!storedPhoto(card)) return card;
  const names = new Set<string>(['PHOTO', ...(rowOf('photo').companions?.properties ?? [])]);
  return removeLines(
    card,
    card.lines.filter(({ name }) => names.has(name)),
  );
}

function photoIn(line: Line, style: Style): Line {
  if (!line.isBinary) {
    const parameters = { '2.1': ['VALUE=URL'], '3.0': ['VALUE=uri'], '4.0': [] }[style.version];
    return writeLine(
      { spelling: 'PHOTO', parameters, value: toOctets(escapeUri(line.text.trim(), style.isV21)) },
      style,
    );
  }
  const { parameters, value } = inlineMedia(line, style.version === '4.0');
  if (!style.isV21) return writeLine({ spelling: 'PHOTO', parameters, value }, style);
  // vCard 2.1 folds base64 as later versions do, and ends it with a blank line.
  const draft = { spelling: 'PHOTO', parameters: parameters.with(0, 'ENCODING=BASE64'), value };
  return new Line(writeLine(draft, { ...style, isV21: false }).raw + style.lineEnd, true);
}

/** The parameters and value of a line of inline data, in vCard 4.0 or else 3.0. */
export function inlineMedia(line: Line, isFour: boolean): Required<Omit<Draft, 'spelling'>> {
  const { data, claimedType } = inlineData(line);
  const { types } = readTags(line);
  const format = claimedType === undefined ? types.find((type) => !/^(?:home|work)$/.test(type)) : undefined;
  const family = line.name === 'KEY' ? 'application' : line.name === 'SOUND' ? 'audio' : 'image';
  const stated = claimedType ?? (format?.includes('/') ? format : format && `${family}/${format}`) ?? '';
  const mediaType =
    imageType(data) ?? (/^[\w.+-]+\/[\w.+-]+$/.test(stated) ? stated : 'application/octet-stream');
  const kept = parametersOf(
    line,
    'ENCODING',
    'VALUE',
    'MEDIATYPE',
    ...(format === undefined ? [] : ['TYPE']),
  );
  const base64 = data.toString('base64');
  if (isFour) return { parameters: kept, value: `data:${mediaType};base64,${base64}` };
  const subtype = mediaType.slice(mediaType.indexOf('/') + 1).toUpperCase();
  return { parameters: ['ENCODING=b', `TYPE=${subtype}`, ...kept], value: base64 };
}
