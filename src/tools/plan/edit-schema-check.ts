// Makes the type check fail when the table of fields and tools.yaml disagree. The error names the field, and the
// line names the place. Nothing imports this file.
import type {
  Contact as ContactResult,
  CreateContactArgs,
  Previous as PreviousResult,
  Summary,
  UpdateContactArgs,
} from '../../../generated/handlers.ts';
import type { CONTACT_FIELDS, ListField } from '../../vcard/fields/kinds.ts';
import type { Contact, SingleFields, WritableField } from '../../vcard/fields/model.ts';

type None<Fields extends never> = Fields;
/** The fields that one side has and the other lacks. `Others` are the entries of tools.yaml that are no fields. */
type Differing<InTable, Declared, Others = never> =
  | Exclude<InTable, Declared>
  | Exclude<Declared, InTable | Others>;

type OfRecord = 'id' | 'address_book' | 'signals';
type OfCreate = 'address_book' | 'raw_vcard' | 'only_if_new' | 'undo';
type OfUpdate =
  | 'id'
  | 'add'
  | 'remove'
  | 'clear'
  | 'append_note'
  | 'photo_from'
  | 'undo'
  | 'confirm_token'
  | 'expected_name';
type Update = Required<UpdateContactArgs>;

export type InResult = None<Differing<keyof Contact, keyof ContactResult, OfRecord>>;
export type InSummary = None<Differing<(typeof CONTACT_FIELDS)[number], keyof Summary, OfRecord | 'partial'>>;
export type InPrevious = None<Differing<WritableField, keyof PreviousResult>>;
export type InCreate = None<Differing<keyof SingleFields | ListField, keyof CreateContactArgs, OfCreate>>;
export type InUpdate = None<Differing<keyof SingleFields, keyof Update, OfUpdate>>;
export type InAdd = None<Differing<ListField, keyof Update['add']>>;
export type InRemove = None<Differing<ListField, keyof Update['remove']>>;
export type InClear = None<Differing<WritableField, Update['clear'][number]>>;
