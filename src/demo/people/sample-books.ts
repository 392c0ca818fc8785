import { PERSONAL } from './personal-cards.ts';
import { MemoryBook } from '../server/store.ts';
import { WORK } from './work-cards.ts';

// Everyone is invented. Domains are reserved for examples (RFC 2606), and each phone number is in a range
// that its country's regulator keeps for fiction.
export function sampleBooks(): MemoryBook[] {
  return [sampleBook('personal', 'Personal', PERSONAL), sampleBook('work', 'Work', WORK)];
}

/** Blank lines part the cards, which are written without BEGIN and END. */
function sampleBook(segment: string, name: string, cards: string): MemoryBook {
  const book = new MemoryBook(segment, { name });
  for (const [index, card] of cards.trim().split('\n\n').entries()) {
    book.put(`${segment}-${index + 1}.vcf`, `BEGIN:VCARD\n${card}\nEND:VCARD\n`.replaceAll('\n', '\r\n'));
  }
  return book;
}
