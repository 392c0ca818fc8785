import type { PhotoInfo } from '../fields/model.ts';
import type { Card } from '../syntax/card.ts';
import { unescapeValue } from '../syntax/escapes.ts';
import type { Line } from '../syntax/line.ts';
import type { Stored } from './field-lines.ts';

type ImageType = 'image/jpeg' | 'image/png' | 'image/gif' | 'image/webp';

export type Photo =
  | { storage: 'inline'; data: Buffer; mediaType: ImageType | undefined }
  | { storage: 'uri'; uri: string };

/** The first inline photo, or else the first link. */
export function storedPhoto({ lines }: Card): Stored<Photo> | undefined {
  let link: Stored<Photo> | undefined;
  for (const line of lines) {
    if (line.name !== 'PHOTO') continue;
    if (line.isBinary) {
      const { data } = inlineData(line);
      if (data.length > 0) return { line, item: { storage: 'inline', data, mediaType: imageType(data) } };
    } else if (line.text.trim() !== '') link ??= { line, item: { storage: 'uri', uri: line.text.trim() } };
  }
  return link;
}

export function readPhoto(card: Card): Photo | undefined {
  return storedPhoto(card)?.item;
}

export function photoInfo(card: Card): PhotoInfo | undefined {
  const photo = readPhoto(card);
  if (photo?.storage !== 'inline') return photo;
  return {
    storage: 'inline',
    ...(photo.mediaType && { media_type: photo.mediaType }),
    bytes: photo.data.length,
  };
}

/** The bytes of a binary line, and the media type that its `data:` URI claims. */
export function inlineData(line: Line): { data: Buffer; claimedType?: string } {
  if (!/^data\\?:/i.test(line.peek)) {
    return { data: Buffer.from(line.value.replace(/\\[nr]/g, ''), 'base64') };
  }
  const uri = unescapeValue(line.value, false).trimStart();
  const comma = uri.includes(',') ? uri.indexOf(',') : uri.length;
  const [claimedType, ...options] = uri.slice('data:'.length, comma).toLowerCase().split(';');
  const body = uri
    .slice(comma + 1)
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return { data: Buffer.from(body, options.includes('base64') ? 'base64' : 'latin1'), claimedType };
}

export function imageType(data: Buffer): ImageType | undefined {
  const start = data.toString('latin1', 0, 12);
  if (start.startsWith('\xff\xd8\xff')) return 'image/jpeg';
  if (start.startsWith('\x89PNG\r\n\x1a\n')) return 'image/png';
  if (/^GIF8[79]a/.test(start)) return 'image/gif';
  return /^RIFF.{4}WEBP/s.test(start) ? 'image/webp' : undefined;
}
