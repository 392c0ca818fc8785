import { Failure } from '../voice/failure.ts';
import { say } from '../voice/words.ts';
import { checkListFields, checkSingleFields } from './arguments.ts';
import type { Card } from './card.ts';
import { readContact } from './contact.ts';
import { setText } from './edit-text.ts';
import { applyEdit } from './edit.ts';
import type { ListFields, Sameness, SingleFields, Stamp } from './model.ts';
import { nameForEmptyN } from './names.ts';
import { blankCard, withRevision } from './revise.ts';

export function newContact(fields: SingleFields & ListFields, sameness: Sameness, stamp: Stamp): Card {
  checkSingleFields(fields);
  checkListFields(fields, '');
  const { card } = applyEdit(blankCard(stamp), { ...fields, add: fields }, sameness);
  const contact = readContact(card);
  if (contact.name === '') {
    throw new Failure(
      'bad_argument',
      say`A new contact needs something to be known by. Give a name, an organization, a nickname, an e-mail address or a phone number.`,
    );
  }
  const named = setText(card, 'formatted_name', contact.name, sameness);
  const givenName = nameForEmptyN(contact);
  return withRevision(
    givenName === undefined ? named : setText(named, 'given_name', givenName, sameness),
    stamp.now,
  );
}
