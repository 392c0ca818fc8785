import { expect, onTestFinished, test } from 'vitest';
import { appleGroup, rfcGroup } from '../../contract/cards.ts';
import { startLink } from '../../servers/link.ts';
import { bookOf, openServer, openSession, vcard } from '../../support/account.ts';
import { loginOf } from '../../support/program.ts';

test.each([undefined, 'nextcloud'] as const)(
  'with six books, a question is one trip (imitating %s)',
  async (imitate) => {
    const books = ['a', 'b', 'c', 'd', 'e', 'f'].map((segment) => {
      const cards: Record<string, string> = { 'ada.vcf': vcard('Ada Okafor', 'ORG:Acme') };
      for (const number of [1, 2, 3]) {
        cards[`apple${number}.vcf`] = appleGroup(`Apple ${number}`, 'Ada Okafor');
        cards[`rfc${number}.vcf`] = rfcGroup(`Rfc ${number}`, 'Ada Okafor');
      }
      return bookOf(segment, cards);
    });
    const server = await openServer(books, { imitate });
    const link = await startLink(server.url);
    onTestFinished(() => link.stop());
    const session = await openSession(loginOf({ ...server, url: link.url }));
    const within = async (maxTrips: number, tool: string, args = {}) => {
      const { result, trips, log } = await link.count(() => session.call(tool, args));
      expect(trips, `${tool}: ${JSON.stringify(log)}`).toBeLessThanOrEqual(maxTrips);
      return result;
    };

    const { contacts } = await session.call('list_contacts');
    const { groups } = await within(2, 'list_groups');
    expect(groups).toHaveLength(36);
    for (const { name, convention } of groups) expect(name.toLowerCase()).toContain(convention);
    expect((await within(1, 'list_groups', { member: contacts[0].id })).total).toBe(6);
    expect((await within(1, 'list_contacts', { group: 'Rfc 1', show: ['addresses'] })).total).toBe(6);
    expect((await within(1, 'list_contacts', { count_by: 'organization' })).total).toBe(1);
    expect((await within(1, 'get_group', { id: groups[0].id })).total).toBe(1);
  },
);
