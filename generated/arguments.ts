// Generated from tools.yaml and codegen/ by `npm run generate`. Do not edit.
import { z } from 'zod/v3';
import { dateArgument, withoutApproval } from '../src/manifest/arguments.ts';

const CardId = z.string().max(800);

const BookRef = z.string().max(1000);

const Line = z.string().max(2000);

const Note = z.string().max(1000000);

const FieldName = z.string().max(40);

const UndoToken = z.string().max(200);

const NewEntry = z.strictObject({
  value: Line,
  types: z.array(z.string().max(40)).max(10).optional(),
  label: Line.optional(),
  preferred: z.boolean().optional(),
});

const NewAddress = z.strictObject({
  street: Line.optional(),
  locality: Line.optional(),
  region: Line.optional(),
  postal_code: Line.optional(),
  country: Line.optional(),
  po_box: Line.optional(),
  extended: Line.optional(),
  types: z.array(z.string().max(40)).max(10).optional(),
  label: Line.optional(),
  preferred: z.boolean().optional(),
});

const NewDate = z.strictObject({
  label: Line.optional(),
  year: z.number().int().min(1).max(9999).optional(),
  month: z.number().int().min(1).max(12).optional(),
  day: z.number().int().min(1).max(31).optional(),
});

const AddedEntry = z.strictObject({
  value: Line,
  types: z.array(z.string().max(40)).max(10).optional(),
  label: Line.optional(),
  preferred: z.boolean().optional(),
  replaces: Line.optional(),
});

const AddedAddress = z.strictObject({
  street: Line.optional(),
  locality: Line.optional(),
  region: Line.optional(),
  postal_code: Line.optional(),
  country: Line.optional(),
  po_box: Line.optional(),
  extended: Line.optional(),
  types: z.array(z.string().max(40)).max(10).optional(),
  label: Line.optional(),
  preferred: z.boolean().optional(),
  replaces: Line.optional(),
});

const AddedDate = z.strictObject({
  label: Line.optional(),
  year: z.number().int().min(1).max(9999).optional(),
  month: z.number().int().min(1).max(12).optional(),
  day: z.number().int().min(1).max(31).optional(),
  replaces: Line.optional(),
});

const NewCustomField = z.strictObject({
  name: Line,
  value: Line,
});

const Additions = z.strictObject({
  emails: z.array(AddedEntry).max(100).optional(),
  phones: z.array(AddedEntry).max(100).optional(),
  urls: z.array(AddedEntry).max(100).optional(),
  instant_messaging: z.array(AddedEntry).max(100).optional(),
  social_profiles: z.array(AddedEntry).max(100).optional(),
  related: z.array(AddedEntry).max(100).optional(),
  addresses: z.array(AddedAddress).max(100).optional(),
  dates: z.array(AddedDate).max(100).optional(),
  categories: z.array(Line).max(100).optional(),
  custom_fields: z.array(NewCustomField).max(100).optional(),
});

const Removals = z.strictObject({
  emails: z.array(Line).max(100).optional(),
  phones: z.array(Line).max(100).optional(),
  urls: z.array(Line).max(100).optional(),
  instant_messaging: z.array(Line).max(100).optional(),
  social_profiles: z.array(Line).max(100).optional(),
  related: z.array(Line).max(100).optional(),
  addresses: z.array(Line).max(100).optional(),
  dates: z.array(Line).max(100).optional(),
  categories: z.array(Line).max(100).optional(),
  custom_fields: z.array(Line).max(100).optional(),
});

export const listAddressBooks = z.strictObject({
});

export const getServerInfo = z.strictObject({
});

export const listContacts = z.strictObject({
  address_books: z.array(BookRef).max(256).optional(),
  category: Line.optional(),
  birthday_within_days: z.number().int().min(0).max(366).optional(),
  duplicates: z.boolean().optional(),
  confidence: z.enum(["high"]).optional(),
  group: Line.optional(),
  organization: Line.optional(),
  place: Line.optional(),
  has: z.array(FieldName).max(40).optional(),
  missing: z.array(FieldName).max(40).optional(),
  month: z.number().int().min(1).max(12).optional(),
  occasion: z.enum(["birthday","anniversary","any"]).optional(),
  modified_since: z.string().max(40).optional(),
  count_by: z.enum(["organization","locality","country","category"]).optional(),
  show: z.array(FieldName).max(40).optional(),
  limit: z.number().int().min(1).max(500).optional(),
  cursor: z.string().max(4000).optional(),
});

export const searchContacts = z.strictObject({
  query: z.string().max(500).optional(),
  queries: z.array(z.string().max(500)).max(50).optional(),
  show: z.array(FieldName).max(40).optional(),
  fields: z.array(z.string().max(40)).max(30).optional(),
  address_books: z.array(BookRef).max(256).optional(),
  limit: z.number().int().min(1).max(500).optional(),
  cursor: z.string().max(4000).optional(),
});

export const getContact = z.strictObject({
  id: CardId,
});

export const getContactPhoto = z.strictObject({
  id: CardId,
});

export const exportContacts = z.strictObject({
  ids: z.array(CardId).max(500).optional(),
  address_book: BookRef.optional(),
  omit: z.array(FieldName).max(40).optional(),
  omit_photos: z.boolean().optional(),
  limit: z.number().int().min(1).max(500).optional(),
  cursor: z.string().max(4000).optional(),
});

export const listChanges = z.strictObject({
  address_book: BookRef.optional(),
  sync_token: z.string().max(2000).optional(),
  own_writes: z.boolean().optional(),
  limit: z.number().int().min(1).max(500).optional(),
  cursor: z.string().max(4000).optional(),
});

export const listGroups = z.strictObject({
  address_books: z.array(BookRef).max(256).optional(),
  member: CardId.optional(),
  limit: z.number().int().min(1).max(500).optional(),
  cursor: z.string().max(4000).optional(),
});

export const getGroup = z.strictObject({
  id: CardId,
  show: z.array(FieldName).max(40).optional(),
  limit: z.number().int().min(1).max(500).optional(),
  cursor: z.string().max(4000).optional(),
});

export const createContact = z.strictObject({
  address_book: BookRef.optional(),
  formatted_name: Line.optional(),
  family_name: Line.optional(),
  given_name: Line.optional(),
  additional_names: Line.optional(),
  name_prefix: Line.optional(),
  name_suffix: Line.optional(),
  nickname: Line.optional(),
  organization: Line.optional(),
  department: Line.optional(),
  maiden_name: Line.optional(),
  phonetic_given_name: Line.optional(),
  phonetic_family_name: Line.optional(),
  role: Line.optional(),
  birthday: dateArgument.optional(),
  anniversary: dateArgument.optional(),
  note: Note.optional(),
  emails: z.array(NewEntry).max(100).optional(),
  urls: z.array(NewEntry).max(100).optional(),
  instant_messaging: z.array(NewEntry).max(100).optional(),
  related: z.array(NewEntry).max(100).optional(),
  addresses: z.array(NewAddress).max(100).optional(),
  dates: z.array(NewDate).max(100).optional(),
  categories: z.array(Line).max(100).optional(),
  custom_fields: z.array(NewCustomField).max(100).optional(),
  title: Line.optional(),
  phones: z.array(NewEntry).max(100).optional(),
  social_profiles: z.array(NewEntry).max(100).optional(),
  raw_vcard: z.string().max(1048576).optional(),
  only_if_new: z.boolean().optional(),
  undo: UndoToken.optional(),
});

export const updateContact = z.strictObject({
  id: CardId,
  formatted_name: Line.optional(),
  family_name: Line.optional(),
  given_name: Line.optional(),
  additional_names: Line.optional(),
  name_prefix: Line.optional(),
  name_suffix: Line.optional(),
  nickname: Line.optional(),
  organization: Line.optional(),
  department: Line.optional(),
  maiden_name: Line.optional(),
  phonetic_given_name: Line.optional(),
  phonetic_family_name: Line.optional(),
  role: Line.optional(),
  birthday: dateArgument.optional(),
  anniversary: dateArgument.optional(),
  note: Note.optional(),
  title: Line.optional(),
  add: Additions.optional(),
  remove: Removals.optional(),
  clear: z.array(z.enum(["formatted_name","family_name","given_name","additional_names","name_prefix","name_suffix","maiden_name","phonetic_given_name","phonetic_family_name","nickname","organization","department","title","role","note","birthday","anniversary","emails","phones","urls","instant_messaging","social_profiles","related","addresses","dates","categories","other_jobs","photo","custom_fields"])).max(40).optional(),
  append_note: Note.optional(),
  photo_from: CardId.optional(),
  undo: UndoToken.optional(),
  expected_name: z.string().max(2000).optional(),
  queue: z.boolean().optional(),
  confirm_token: z.string().max(100).optional(),
}).transform(withoutApproval);

export const deleteContact = z.strictObject({
  id: CardId,
  expected_name: z.string().max(2000),
  queue: z.boolean().optional(),
  confirm_token: z.string().max(100).optional(),
}).transform(withoutApproval);

export const moveContact = z.strictObject({
  id: CardId,
  destination: BookRef,
  expected_name: z.string().max(2000),
  queue: z.boolean().optional(),
  confirm_token: z.string().max(100).optional(),
}).transform(withoutApproval);

export const createGroup = z.strictObject({
  address_book: BookRef.optional(),
  name: Line.optional(),
  note: Note.optional(),
  members: z.array(CardId).max(1000).optional(),
  raw_vcard: z.string().max(1048576).optional(),
  only_if_new: z.boolean().optional(),
  undo: UndoToken.optional(),
});

export const updateGroup = z.strictObject({
  id: CardId,
  name: Line.optional(),
  note: Note.optional(),
  clear: z.array(z.enum(["note"])).max(1).optional(),
  add_members: z.array(CardId).max(1000).optional(),
  remove_members: z.array(CardId).max(1000).optional(),
  set_members: z.array(CardId).max(1000).optional(),
  prune_missing: z.boolean().optional(),
  undo: UndoToken.optional(),
  expected_name: z.string().max(2000).optional(),
  queue: z.boolean().optional(),
  confirm_token: z.string().max(100).optional(),
}).transform(withoutApproval);

export const deleteGroup = z.strictObject({
  id: CardId,
  expected_name: z.string().max(2000),
  queue: z.boolean().optional(),
  confirm_token: z.string().max(100).optional(),
}).transform(withoutApproval);
