import { beforeAll, expect, test } from 'vitest';
import { messyBook } from '../messy-book/book.ts';
import { countsOf, selections, uidsOf } from '../tools/questions/answers.ts';
import { onEachServer } from './rig.ts';

const book = messyBook({ people: 60 });

onEachServer('everyday questions', (rig) => {
  const list = (args: object) => rig().session.call('list_contacts', { address_books: ['home'], ...args });
  beforeAll(() => rig().fill(book.cards));

  test('each filter selects the right people', async () => {
    for (const [args, isAnswer] of selections(book)) {
      const { contacts } = await list({ ...args, show: ['uid'] });
      expect(uidsOf(contacts), JSON.stringify(args)).toEqual(uidsOf(book.contacts.filter(isAnswer)));
    }
  });

  test('counts are right', async () => {
    const expected = countsOf(book, ({ organization }) => [organization]);
    const { counts } = await list({ count_by: 'organization' });
    expect(new Set(counts)).toEqual(new Set(expected));
  });

  test('show gives each field as get_contact does', async () => {
    const show =
      'name_parts organization emails phones addresses birthday anniversary categories note deceased modified'.split(
        ' ',
      );
    for (const { partial, ...row } of (await list({ show })).contacts) {
      const { contact } = await rig().session.call('get_contact', { id: row.id });
      const wanted = Object.entries(contact).filter(([field]) => ['id', 'name', ...show].includes(field));
      expect({ partial, ...row }).toEqual({ partial: true, ...Object.fromEntries(wanted) });
    }
  });
});
