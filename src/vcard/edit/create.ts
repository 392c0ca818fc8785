import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { checkListFields, checkSingleFields } from './arguments.ts';
import type { Card } from '../syntax/card.ts';
import { readContact } from '../read/contact.ts';
import { setText } from './text.ts';
import { applyEdit } from './contact.ts';
import type { ListFields, ValueComparer, SingleFields, Stamp } from '../fields/model.ts';
import { nameForEmptyN } from '../read/names.ts';
import { blankCard, withRevision } from './revise.ts';

export function newContact(fields: SingleFields & ListFields, comparer: ValueComparer, stamp: Stamp): Card {
  checkSingleFields(fields);
  checkListFields(fields, '');
  const { card } = applyEdit(blankCard(stamp), { ...fields, add: fields }, comparer);
  const contact = readContact(card);
  if (contact.name === '') {
    throw new Failure(
      'bad_argument',
      say`A new contact needs something to be known by. Give a name, an organization, a nickname, an e-mail address or a phone number.`,
    );
  }
  const named = setText(card, 'formatted_name', contact.name, comparer);
  const givenName = nameForEmptyN(contact);
  return withRevision(
    givenName === undefined ? named : setText(named, 'given_name', givenName, comparer),
    stamp.now,
  );
}
