import { say, trusted, type Message } from '../../messages/message.ts';
import type { Book } from './discovered-book.ts';

// The type alone: whoever imports this file can use a book, and cannot make one.
export type { Book };

export function bookName({ id }: Book): Message {
  return say`address book ${trusted(id)}`;
}

/** For a person, who knows no ids: adds the last path segment when that is a short plain word. */
export function bookNameForDialog(book: Book): Message {
  const plain = /^[A-Za-z][A-Za-z\d]{0,15}$/.test(book.segment);
  return plain ? say`${bookName(book)} (${trusted(book.segment)})` : bookName(book);
}

export function versionForNewCards({ versions }: Book): '3.0' | '4.0' {
  return versions.includes('4.0') && !versions.includes('3.0') ? '4.0' : '3.0';
}
