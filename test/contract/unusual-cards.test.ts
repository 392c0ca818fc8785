// Cards that say something in a rare way, as listings and exports see them after a server has stored them.
import { expect, test } from 'vitest';
import { vcard } from '../support/account.ts';
import { loginOf, runProgram } from '../support/program.ts';
import { namesOf, onEachServer, unfolded } from './rig.ts';

onEachServer('unusual cards', (rig) => {
  const list = (args: object) => rig().session.call('list_contacts', { address_books: ['home'], ...args });

  test('an address that is only a LABEL is shown, counted and in the CSV', async () => {
    await rig().fill({
      'a.vcf': vcard('Ann Roe', 'LABEL;TYPE=HOME:4 Old Lane\\nAlby'),
      'b.vcf': vcard('Ben Roe'),
    });
    expect((await list({ has: ['addresses'], show: ['addresses'] })).contacts).toMatchObject([
      { name: 'Ann Roe', addresses: [{ street: '4 Old Lane, Alby', types: ['home'] }] },
    ]);
    expect(namesOf((await list({ missing: ['addresses'] })).contacts)).toEqual(['Ben Roe']);
    const { stdout } = await runProgram(['export', 'home', '--format', 'csv'], loginOf(rig().running));
    expect(stdout).toContain('"4 Old Lane, Alby"');
  });

  test('a second job is shown, and has selects by it', async () => {
    const jobs = ['item1.ORG:Acme', 'item1.TITLE:Chemist', 'item2.ORG:Choir', 'item2.TITLE:Treasurer'];
    await rig().fill({ 'a.vcf': vcard('Ann Roe', ...jobs), 'b.vcf': vcard('Ben Roe', 'ORG:Acme') });
    expect(
      (await list({ has: ['other_jobs'], show: ['organization', 'title', 'other_jobs'] })).contacts,
    ).toMatchObject([
      { organization: 'Acme', title: 'Chemist', other_jobs: [{ organization: 'Choir', title: 'Treasurer' }] },
    ]);
  });

  test('a year that stands for "unknown" gives no age, and another calendar no day', async () => {
    const births = [
      ':0001-01-06',
      ':1900-01-06',
      ':1904-01-06',
      ':1990-01-07',
      ':1753-01-08',
      ';CALSCALE=hebrew:57500114',
    ];
    await rig().fill(
      Object.fromEntries(births.map((born, at) => [`${at}.vcf`, vcard(`Ann ${at}`, `BDAY${born}`)])),
    );
    const { contacts, notes } = await list({ month: 1 });
    expect(namesOf(contacts)).toEqual(['Ann 0', 'Ann 1', 'Ann 2', 'Ann 3', 'Ann 4']);
    expect(namesOf(contacts.filter((contact: object) => 'turns' in contact))).toEqual(['Ann 3']);
    expect(notes).toContainEqual(expect.stringContaining('1 date could not be read'));
  });

  test('an export leaves out the note', async () => {
    await rig().fill({ 'a.vcf': vcard('Ann Roe', 'NOTE:Owes money', 'TEL:555') });
    const { vcards } = await rig().session.call('export_contacts', { address_book: 'home', omit: ['note'] });
    expect(unfolded(vcards[0].vcard)).toMatch(/^TEL.*555/m);
    expect(unfolded(vcards[0].vcard)).not.toMatch(/NOTE|Owes/);
  });
});
