import { Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import type { ListFields, SingleFields, Stamp, ValueComparer } from '../fields/model.ts';
import { readName } from '../read/contact.ts';
import { NAME_PARTS } from '../read/names.ts';
import type { Card } from '../syntax/card.ts';
import { checkFields } from './arguments.ts';
import { distinct } from './change.ts';
import { applyEdit } from './contact.ts';
import { hasLegalForm } from './names/split-name.ts';
import { blankCard, withRevision } from './revise.ts';
import { setText } from './text.ts';

export function newContact(
  fields: SingleFields & ListFields,
  comparer: ValueComparer,
  stamp: Stamp,
): { card: Card; notes: Message[] } {
  checkFields(fields, fields, '');
  const notes: Message[] = [];
  const edit = { ...fields, add: fields };
  const isNamedOnce = [...NAME_PARTS, 'organization' as const].every((field) => fields[field] === undefined);
  if (isNamedOnce && hasLegalForm(fields.formatted_name ?? '')) {
    edit.organization = fields.formatted_name;
    notes.push(say`formatted_name ends in a company's legal form, so it is also the organization.`);
  }
  const context = { comparer, now: stamp.now, note: (note: Message) => notes.push(note) };
  const { card, changes } = applyEdit(blankCard(stamp), edit, '', context);
  const name = readName(card);
  if (name === '') {
    throw new Failure(
      'bad_argument',
      say`A new contact needs something to be known by. Give a name, an organization, a nickname, an e-mail address or a phone number.`,
    );
  }
  const remarks = changes.flatMap((change) => (change.action === 'followed' ? [] : change.remarks));
  return {
    card: withRevision(setText(card, 'formatted_name', name, comparer).card, stamp.now),
    notes: distinct([...remarks, ...notes]),
  };
}
