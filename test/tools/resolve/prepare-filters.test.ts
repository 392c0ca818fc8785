import { expect, onTestFinished, test, vi } from 'vitest';
import { Account } from '../../../src/books/account/account.ts';
import { IndexedCard } from '../../../src/books/index/indexed-card.ts';
import { readConnection } from '../../../src/config/connection.ts';
import { readSettings } from '../../../src/config/settings.ts';
import { Http } from '../../../src/dav/http/client.ts';
import { findDuplicates } from '../../../src/search/filters/duplicates.ts';
import { isFlagged } from '../../../src/tools/resolve/evidence.ts';
import { duplicatesIn } from '../../../src/tools/resolve/filters/duplicates.ts';
import { prepareFilters } from '../../../src/tools/resolve/prepare-filters.ts';
import { bookWith, crowd } from '../../faults/rig.ts';
import { startMemoryServer } from '../../servers/memory.ts';
import { loginOf } from '../../support/program.ts';

vi.mock('../../../src/search/filters/duplicates.ts', { spy: true });

test('once prepared, no card is read or compared again, for each book and for both', async () => {
  const server = await startMemoryServer([bookWith(crowd(1000), 'home'), bookWith(crowd(1000), 'work')]);
  onTestFinished(() => server.stop());
  const connection = readConnection(loginOf(server));
  const account = new Account(new Http(connection), { connection, settings: readSettings({}) });
  const both = await Promise.all((await account.registry.books()).map((book) => account.contents(book, {})));
  const choices = [both.slice(0, 1), both.slice(1), both];
  for (const contents of choices) for (const step of prepareFilters(contents)) await step;

  const read = vi.spyOn(IndexedCard.prototype, 'read');
  vi.mocked(findDuplicates).mockClear();
  const found = await Promise.all(choices.map(duplicatesIn));
  expect(found.map(({ kept }) => kept.length)).toEqual([0, 0, 2000]);
  const cards = both.flatMap(({ contacts }) => contacts);
  expect(cards.filter((card) => card.contact.places.length > 0 || isFlagged(card))).toEqual([]);
  expect(read).not.toHaveBeenCalled();
  expect(findDuplicates).not.toHaveBeenCalled();
});
