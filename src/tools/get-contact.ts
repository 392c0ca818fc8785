import type { GetContact } from '../../generated/handlers.ts';
import { openContact } from './steps/open-card.ts';
import { contactOf } from './steps/records.ts';

export const getContact: GetContact = async ({ id }, context) => ({
  contact: contactOf(await openContact(id, 'read', context)),
});
