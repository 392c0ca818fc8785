import type { PhotoInfo } from '../fields/model.ts';
import type { Card } from '../syntax/card.ts';
import { unescapeValue } from '../syntax/escapes.ts';
import type { Line } from '../syntax/line.ts';

type ImageType = 'image/jpeg' | 'image/png' | 'image/gif' | 'image/webp';

export type Photo =
  | { storage: 'inline'; data: Buffer; mediaType: ImageType | undefined }
  | { storage: 'uri'; uri: string };

/** The line of the first inline photo, or else of the first link. */
export function photoLine({ lines }: Card): Line | undefined {
  const photos = lines.filter(({ name }) => name === 'PHOTO');
  return (
    photos.find((line) => line.isBinary && inlineData(line).data.length > 0) ??
    photos.find((line) => !line.isBinary && line.text.trim() !== '')
  );
}

export function readPhoto(card: Card): Photo | undefined {
  const line = photoLine(card);
  if (!line?.isBinary) return line && { storage: 'uri', uri: line.text.trim() };
  const { data } = inlineData(line);
  return { storage: 'inline', data, mediaType: imageType(data) };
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
