import type { GetContactPhoto } from '../../generated/handlers.ts';
import { MAX_PHOTO_BYTES } from '../limits.ts';
import { readPhoto } from '../vcard/read/photo.ts';
import { Failure } from '../messages/failure.ts';
import { advice, say } from '../messages/message.ts';
import { openCardById } from './lookup/open-card.ts';

export const getContactPhoto: GetContactPhoto = async ({ id }, context) => {
  const photo = readPhoto((await openCardById(id, context)).card);
  if (!photo) throw new Failure('not_found', say`This contact has no photo.`);
  if (photo.storage === 'uri') {
    throw new Failure(
      'unsupported',
      say`This contact's photo is a link, and links on cards are never fetched.${advice('get_contact', say`get_contact shows the link.`)}`,
    );
  }
  const { data, mediaType } = photo;
  if (!mediaType) {
    throw new Failure(
      'unreadable',
      say`This contact's photo is not a JPEG, PNG, GIF or WebP image. Try a contacts app.`,
    );
  }
  if (data.length > MAX_PHOTO_BYTES) {
    throw new Failure(
      'too_large',
      say`The photo has ${data.length} bytes, more than the limit of ${MAX_PHOTO_BYTES / 1024 / 1024} MB. Use a contacts app, or carddav-mcp export.`,
    );
  }
  return { image: { data, mediaType }, media_type: mediaType, bytes: data.length };
};
