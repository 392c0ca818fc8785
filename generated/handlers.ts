// Generated from tools.yaml and codegen/ by `npm run generate`. Do not edit.
import type { z } from 'zod/v3';
import type { Image, ReadHandler, WriteHandler } from '../src/tools/handler/handler.ts';
import type { Rows } from '../src/tools/handler/rows.ts';
import type { Evidence } from '../src/untrusted/signals/detect.ts';
import type * as schemas from './arguments.ts';

export interface Book {
  id: string;
  path: string;
  name?: string;
  read_only: boolean;
}

export interface BookAbilities {
  id: string;
  vcard_versions: readonly string[];
  reports: readonly string[];
  text_filter?: boolean;
  directory?: boolean;
}

export interface Entry {
  value?: string;
  types: readonly string[];
  label?: string;
  preferred?: boolean;
}

export interface Relative {
  value?: string;
  types: readonly string[];
  label?: string;
  preferred?: boolean;
  id?: string;
  name?: string;
}

export interface CustomField {
  name?: string;
  value?: string;
}

export interface Address {
  street?: string;
  locality?: string;
  region?: string;
  postal_code?: string;
  country?: string;
  po_box?: string;
  extended?: string;
  types: readonly string[];
  label?: string;
  preferred?: boolean;
}

export interface CardDate {
  year?: number;
  month?: number;
  day?: number;
  text?: string;
}

export interface LabelledDate {
  year?: number;
  month?: number;
  day?: number;
  text?: string;
  label?: string;
}

export interface NameParts {
  family_name?: string;
  given_name?: string;
  additional_names?: string;
  name_prefix?: string;
  name_suffix?: string;
}

export interface Job {
  organization?: string;
  department?: string;
  title?: string;
  role?: string;
}

export interface Photo {
  storage: string;
  media_type?: string;
  bytes?: number;
  uri?: string;
}

export interface Contact {
  id: string;
  address_book: string;
  name?: string;
  organization?: string;
  department?: string;
  maiden_name?: string;
  phonetic_given_name?: string;
  phonetic_family_name?: string;
  title?: string;
  role?: string;
  other_jobs?: readonly Job[];
  emails?: readonly Entry[];
  phones?: readonly Entry[];
  urls?: readonly Entry[];
  instant_messaging?: readonly Entry[];
  social_profiles?: readonly Entry[];
  addresses?: readonly Address[];
  birthday?: CardDate;
  anniversary?: CardDate;
  dates?: readonly LabelledDate[];
  categories?: readonly string[];
  note?: string;
  custom_fields?: readonly CustomField[];
  related?: readonly Relative[];
  name_parts?: NameParts;
  nicknames?: readonly string[];
  deceased?: boolean;
  uid?: string;
  version?: string;
  modified?: string;
  other_properties?: readonly string[];
  photo?: Photo;
  signals: Evidence;
}

export interface Summary {
  id: string;
  address_book?: string;
  name?: string;
  organization?: string;
  department?: string;
  maiden_name?: string;
  phonetic_given_name?: string;
  phonetic_family_name?: string;
  title?: string;
  role?: string;
  other_jobs?: readonly Job[];
  emails?: readonly Entry[];
  phones?: readonly Entry[];
  urls?: readonly Entry[];
  instant_messaging?: readonly Entry[];
  social_profiles?: readonly Entry[];
  addresses?: readonly Address[];
  birthday?: CardDate;
  anniversary?: CardDate;
  dates?: readonly LabelledDate[];
  categories?: readonly string[];
  note?: string;
  custom_fields?: readonly CustomField[];
  related?: readonly Relative[];
  name_parts?: NameParts;
  nicknames?: readonly string[];
  deceased?: boolean;
  uid?: string;
  version?: string;
  modified?: string;
  other_properties?: readonly string[];
  signals: Evidence;
  partial: boolean;
}

export interface Listed {
  id: string;
  address_book?: string;
  name?: string;
  organization?: string;
  department?: string;
  maiden_name?: string;
  phonetic_given_name?: string;
  phonetic_family_name?: string;
  title?: string;
  role?: string;
  other_jobs?: readonly Job[];
  emails?: readonly Entry[];
  phones?: readonly Entry[];
  urls?: readonly Entry[];
  instant_messaging?: readonly Entry[];
  social_profiles?: readonly Entry[];
  addresses?: readonly Address[];
  birthday?: CardDate;
  anniversary?: CardDate;
  dates?: readonly LabelledDate[];
  categories?: readonly string[];
  note?: string;
  custom_fields?: readonly CustomField[];
  related?: readonly Relative[];
  name_parts?: NameParts;
  nicknames?: readonly string[];
  deceased?: boolean;
  uid?: string;
  version?: string;
  modified?: string;
  other_properties?: readonly string[];
  signals: Evidence;
  partial: boolean;
  days_until?: number;
  turns?: number;
  duplicate_set?: number;
  duplicate_reason?: readonly string[];
  confidence?: string;
}

export interface Hit {
  id: string;
  address_book?: string;
  name?: string;
  organization?: string;
  department?: string;
  maiden_name?: string;
  phonetic_given_name?: string;
  phonetic_family_name?: string;
  title?: string;
  role?: string;
  other_jobs?: readonly Job[];
  emails?: readonly Entry[];
  phones?: readonly Entry[];
  urls?: readonly Entry[];
  instant_messaging?: readonly Entry[];
  social_profiles?: readonly Entry[];
  addresses?: readonly Address[];
  birthday?: CardDate;
  anniversary?: CardDate;
  dates?: readonly LabelledDate[];
  categories?: readonly string[];
  note?: string;
  custom_fields?: readonly CustomField[];
  related?: readonly Relative[];
  name_parts?: NameParts;
  nicknames?: readonly string[];
  deceased?: boolean;
  uid?: string;
  version?: string;
  modified?: string;
  other_properties?: readonly string[];
  signals: Evidence;
  partial: boolean;
  matched: readonly string[];
  approximate?: boolean;
  generated?: boolean;
  query_index?: number;
}

export interface Count {
  name?: string;
  count: number;
  signals: Evidence;
}

export interface Write {
  time: string;
  tool: string;
  id: string;
  name?: string;
  changed_fields?: readonly string[];
  previous_id?: string;
  undo_token?: string;
  unconfirmed?: boolean;
  signals: Evidence;
}

export interface NotMade {
  tool: string;
  id: string;
  reason: string;
}

export interface Previous {
  formatted_name?: string;
  family_name?: string;
  given_name?: string;
  additional_names?: string;
  name_prefix?: string;
  name_suffix?: string;
  nickname?: string;
  organization?: string;
  department?: string;
  maiden_name?: string;
  phonetic_given_name?: string;
  phonetic_family_name?: string;
  title?: string;
  role?: string;
  other_jobs?: readonly Job[];
  emails?: readonly Entry[];
  phones?: readonly Entry[];
  urls?: readonly Entry[];
  instant_messaging?: readonly Entry[];
  social_profiles?: readonly Entry[];
  related?: readonly Entry[];
  addresses?: readonly Address[];
  birthday?: CardDate;
  anniversary?: CardDate;
  dates?: readonly LabelledDate[];
  categories?: readonly string[];
  note?: string;
  custom_fields?: readonly CustomField[];
  photo?: Photo;
}

export interface Exported {
  id: string;
  vcard: string;
  inexact?: boolean;
  signals: Evidence;
}

export interface Group {
  id: string;
  address_book: string;
  name?: string;
  convention: string;
  member_count: number;
  note?: string;
  signals: Evidence;
}

export interface PreviousGroup {
  name?: string;
  note?: string;
  removed_members: readonly string[];
  removed_references: readonly string[];
}

export interface Category {
  name?: string;
  count: number;
  signals: Evidence;
}

export type ListAddressBooksArgs = z.infer<typeof schemas.listAddressBooks>;
export interface ListAddressBooksOutput {
  address_books: readonly Book[];
  withheld: number;
  unmatched: number;
}
export type ListAddressBooks = ReadHandler<ListAddressBooksArgs, ListAddressBooksOutput>;

export type GetServerInfoArgs = z.infer<typeof schemas.getServerInfo>;
export interface GetServerInfoOutput {
  sign_in: string;
  dav_classes: readonly string[];
  address_books: readonly BookAbilities[];
}
export type GetServerInfo = ReadHandler<GetServerInfoArgs, GetServerInfoOutput>;

export type ListContactsArgs = z.infer<typeof schemas.listContacts>;
export interface ListContactsOutput {
  contacts?: Rows<Listed>;
  counts?: Rows<Count>;
  undated?: number;
  matching_groups?: readonly string[];
  unreadable?: number;
}
export type ListContacts = ReadHandler<ListContactsArgs, ListContactsOutput>;

export type SearchContactsArgs = z.infer<typeof schemas.searchContacts>;
export interface SearchContactsOutput {
  contacts: Rows<Hit>;
  search_path: string;
  not_found?: readonly number[];
  matching_groups?: readonly string[];
  unreadable?: number;
}
export type SearchContacts = ReadHandler<SearchContactsArgs, SearchContactsOutput>;

export type GetContactArgs = z.infer<typeof schemas.getContact>;
export interface GetContactOutput {
  contact: Contact;
}
export type GetContact = ReadHandler<GetContactArgs, GetContactOutput>;

export type GetContactPhotoArgs = z.infer<typeof schemas.getContactPhoto>;
export interface GetContactPhotoOutput {
  image: Image;
  media_type: string;
  bytes: number;
}
export type GetContactPhoto = ReadHandler<GetContactPhotoArgs, GetContactPhotoOutput>;

export type ExportContactsArgs = z.infer<typeof schemas.exportContacts>;
export interface ExportContactsOutput {
  vcards: Rows<Exported>;
  unreadable?: number;
}
export type ExportContacts = ReadHandler<ExportContactsArgs, ExportContactsOutput>;

export type ListChangesArgs = z.infer<typeof schemas.listChanges>;
export interface ListChangesOutput {
  changed?: Rows<string>;
  removed?: Rows<string>;
  writes?: Rows<Write>;
  waiting?: number;
  not_made?: readonly NotMade[];
  sync_token?: string;
}
export type ListChanges = ReadHandler<ListChangesArgs, ListChangesOutput>;

export type ListGroupsArgs = z.infer<typeof schemas.listGroups>;
export interface ListGroupsOutput {
  groups: Rows<Group>;
  categories: Rows<Category>;
  unreadable?: number;
}
export type ListGroups = ReadHandler<ListGroupsArgs, ListGroupsOutput>;

export type GetGroupArgs = z.infer<typeof schemas.getGroup>;
export interface GetGroupOutput {
  group: Group;
  members: Rows<Summary>;
  other_members: Rows<string>;
  unresolved?: number;
}
export type GetGroup = ReadHandler<GetGroupArgs, GetGroupOutput>;

export type CreateContactArgs = z.infer<typeof schemas.createContact>;
export interface CreateContactOutput {
  contact: Contact;
  possible_duplicates: readonly string[];
  server_changed: readonly string[];
}
export type CreateContact = WriteHandler<CreateContactArgs, CreateContactOutput>;

export type UpdateContactArgs = z.infer<typeof schemas.updateContact>;
export interface UpdateContactOutput {
  undo_token?: string;
  contact: Contact;
  changed_fields: readonly string[];
  previous: Previous;
  server_changed: readonly string[];
}
export type UpdateContact = WriteHandler<UpdateContactArgs, UpdateContactOutput>;

export type DeleteContactArgs = z.infer<typeof schemas.deleteContact>;
export interface DeleteContactOutput {
  deleted: boolean;
  undo_token?: string;
  address_book: string;
  vcard?: string;
  signals: Evidence;
  still_in_groups: readonly string[];
}
export type DeleteContact = WriteHandler<DeleteContactArgs, DeleteContactOutput>;

export type MoveContactArgs = z.infer<typeof schemas.moveContact>;
export interface MoveContactOutput {
  contact: Contact;
  previous_id: string;
  still_in_groups: readonly string[];
}
export type MoveContact = WriteHandler<MoveContactArgs, MoveContactOutput>;

export type CreateGroupArgs = z.infer<typeof schemas.createGroup>;
export interface CreateGroupOutput {
  group: Group;
  server_changed: readonly string[];
}
export type CreateGroup = WriteHandler<CreateGroupArgs, CreateGroupOutput>;

export type UpdateGroupArgs = z.infer<typeof schemas.updateGroup>;
export interface UpdateGroupOutput {
  undo_token?: string;
  group: Group;
  added: number;
  added_members: readonly string[];
  removed: number;
  changed_fields: readonly string[];
  previous: PreviousGroup;
  server_changed: readonly string[];
}
export type UpdateGroup = WriteHandler<UpdateGroupArgs, UpdateGroupOutput>;

export type DeleteGroupArgs = z.infer<typeof schemas.deleteGroup>;
export interface DeleteGroupOutput {
  deleted: boolean;
  undo_token?: string;
  vcard?: string;
  signals: Evidence;
}
export type DeleteGroup = WriteHandler<DeleteGroupArgs, DeleteGroupOutput>;
