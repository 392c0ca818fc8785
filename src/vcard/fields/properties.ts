import { propertiesOf } from './vendors.ts';

/** The properties that a card must keep for every field but the photo to be read from it. */
export const FIELD_PROPERTIES: readonly string[] = [
  ...'UID REV FN N ORG TITLE ROLE NOTE CATEGORIES X-ABLABEL X-ANDROID-CUSTOM X-MAIDENNAME'.split(' '),
  ...(
    [
      'emails',
      'phones',
      'addresses',
      'urls',
      'nicknames',
      'instant_messaging',
      'related',
      'birthday',
      'anniversary',
      'dates',
    ] as const
  ).flatMap(propertiesOf),
];
