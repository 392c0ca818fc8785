import type { GetContact } from '../../generated/handlers.ts';
import { advice, say } from '../messages/message.ts';
import { openCard } from './resolve/open-card.ts';
import { contactRecord } from './records/records.ts';

export const getContact: GetContact = async ({ id }, context) => {
  const opened = await openCard(id, 'read', context);
  if (opened.group) {
    context.note(
      say`This card is a group, not a person.${advice('get_group', say`get_group lists its members.`)}`,
    );
  }
  return { contact: contactRecord(opened) };
};
