import { expect, test } from 'vitest';
import { onEachServer } from './rig.ts';

const pasted = (...lines: string[]) =>
  ['BEGIN:VCARD', 'VERSION:3.0', 'FN:Jo Roe', ...lines, 'END:VCARD'].join('\n');

onEachServer('pasted cards', (rig) => {
  async function stored(raw_vcard: string) {
    const { fill, session } = rig();
    await fill();
    const { contact } = await session.call('create_contact', { address_book: 'home', raw_vcard });
    return (await session.call('get_contact', { id: contact.id })).contact;
  }

  test("a note's second line stays whole, and a Ctrl-Z after the card is ignored", async () => {
    const contact = await stored(`${pasted('NOTE:Met at the fair', 'Kids: Anna, Ben', 'TEL:555')}\n\x1a`);
    expect(contact).toMatchObject({ note: 'Met at the fair\nKids: Anna, Ben', phones: [{ value: '555' }] });
  });

  test('nothing after a bare comma is lost', async () => {
    const contact = await stored(
      pasted('NICKNAME:Al,Bo', 'X-SPOUSE:Roe, Sam', 'X-KIDS:Anna, Ben', 'CATEGORIES:A,B'),
    );
    expect(contact.nicknames.join()).toBe('Al,Bo');
    expect(contact).toMatchObject({
      related: [{ value: 'Roe, Sam' }],
      custom_fields: [{ name: 'X-KIDS', value: 'Anna, Ben' }],
      categories: ['A', 'B'],
    });
  });
});
