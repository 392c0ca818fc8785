// The refusal of an argument that a tool does not have, with the one that was probably meant.
import type { JsonSchema, ObjectSchema } from '../../manifest/definition.ts';
import { areNearlyEqual } from '../../text/typing-slips.ts';
import { join, type Message, quoted, say, trusted } from '../../messages/message.ts';

const MAX_REPORTED = 3;
const MIN_LETTERS_FOR_A_SLIP = 4;

/** What other contact APIs call our arguments. The first that a tool has is suggested. */
const OTHER_NAMES: Record<string, string> = {
  locality: 'city town',
  region: 'state province county',
  postal_code: 'zip zip_code postcode',
  street: 'street_address address_line line1 address value',
  extended: 'apartment flat suite line2',
  place: 'city town locality region state country postal_code zip location address',
  formatted_name: 'name full_name display_name fn',
  given_name: 'first_name forename given',
  family_name: 'last_name surname family',
  additional_names: 'middle_name',
  name_prefix: 'prefix honorific',
  name_suffix: 'suffix',
  maiden_name: 'birth_name',
  organization: 'company org organisation employer',
  title: 'job_title job position',
  birthday: 'bday birth_date date_of_birth dob',
  phones: 'phone_number telephone tel mobile cell',
  emails: 'email_address mail',
  urls: 'website homepage',
  categories: 'tag group',
  category: 'tag label',
  value: 'number address phone email url name',
  preferred: 'primary pref default',
  replaces: 'old old_value',
  raw_vcard: 'vcard',
  query: 'q search text term keyword name email phone',
  id: 'contact_id card_id group_id uid contact group',
  expected_name: 'name',
  destination: 'address_book book to target',
  address_book: 'book book_id address_book_id',
  address_books: 'book book_id address_book_id',
  show: 'field column include select property',
  limit: 'max max_results count page_size',
  cursor: 'next_cursor offset page',
  birthday_within_days: 'days upcoming_birthdays',
  modified_since: 'since changed_since',
  undo: 'undo_token',
  confirm_token: 'token confirm',
  members: 'contacts contact_ids member_ids',
  add_members: 'members add',
  remove_members: 'remove',
};

/** What a contact shows but no argument of that name sets, with the way to change it. */
const READ_ONLY_FIELDS = new Map([
  [
    'deceased',
    say`A date labelled "Died" marks a person as deceased: give {label: "Died", year} in dates, under add on an update.`,
  ],
  ['modified', say`modified is set by every write.`],
  ['uid', say`A card's uid never changes.`],
  ['version', say`A card keeps its vCard version.`],
  ['name_parts', say`Give each part by itself, as given_name, family_name and so on.`],
  ['other_jobs', say`other_jobs can only be cleared. organization and title set the first job.`],
  ['other_properties', say`other_properties cannot be written. Short texts go into custom_fields.`],
  ['photo', say`An update can copy a photo with photo_from, or clear it.`],
  ['address_book', say`An update leaves the card in its book; changing that is a move.`],
]);

export function unknownArguments(
  names: readonly string[],
  schema: ObjectSchema,
  { root, path }: { root: ObjectSchema; path: string },
): Message {
  const where = path ? say` in ${trusted(path)}` : say``;
  const here = Object.keys(schema.properties).map((name) => ({ name, path: name }));
  const faults = names.slice(0, MAX_REPORTED).map((name) => {
    const hint =
      'formatted_name' in root.properties && (path === '' || path === 'add')
        ? READ_ONLY_FIELDS.get(name)
        : undefined;
    if (hint) return say`Unknown argument ${quoted(name)}${where}. ${hint}`;
    const meant = probablyMeant(name, here) ?? probablyMeant(name, argumentsOf(root, ''));
    return say`Unknown argument ${quoted(name)}${where}${meant ? say`; you may mean ${trusted(meant)}` : ''}.`;
  });
  return say`${join(faults, ' ')} Known there: ${join(here.map(({ name }) => trusted(name)))}.`;
}

interface Argument {
  name: string;
  path: string;
}

/** Every argument at any depth, outer ones first. */
function argumentsOf(schema: JsonSchema, path: string): Argument[] {
  if (schema.type === 'array') return argumentsOf(schema.items, `${path}[]`);
  if (schema.type !== 'object') return [];
  const own = Object.entries(schema.properties).map(([name, inner]) => ({
    name,
    inner,
    path: path ? `${path}.${name}` : name,
  }));
  return [...own, ...own.flatMap((each) => argumentsOf(each.inner, each.path))];
}

function probablyMeant(given: string, candidates: readonly Argument[]): string | undefined {
  const sought = stem(given.slice(0, 60));
  const tests = [
    ({ name }: Argument) => stem(name) === sought,
    ({ name }: Argument) => OTHER_NAMES[name]?.split(' ').some((other) => stem(other) === sought),
    ({ name }: Argument) => sought.length >= MIN_LETTERS_FOR_A_SLIP && areNearlyEqual(stem(name), sought),
  ];
  return tests.map((test) => candidates.find(test)).find(Boolean)?.path;
}

/** Equal for `phoneNumbers` and `phone_number`. */
function stem(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace(/ies$/, 'y')
    .replace(/(?<=ss)es$|(?<!s)s$/, '');
}
