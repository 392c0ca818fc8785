import type { DeleteGroup } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { counted, say } from '../messages/message.ts';
import { openGroup } from './resolve/open-card.ts';
import { groupRecord, resourceEvidence } from './records/records.ts';
import { restorable } from './plan/restorable.ts';

export const deleteGroup: DeleteGroup = async ({ id }, context) => {
  const subject = await openGroup(id, 'write', context);
  const { vcard, warning } = restorable(subject, context);
  const members = groupRecord(subject).member_count;
  return {
    change: { kind: 'delete', subject },
    summary: say`Delete one group of ${counted(members, 'member')} from ${bookNameForDialog(subject.location.book)}. The members' own cards stay.${warning}`,
    report: () => ({ deleted: true, vcard, signals: resourceEvidence(subject.card) }),
  };
};
