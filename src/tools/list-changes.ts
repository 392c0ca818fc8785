import type { ListChanges } from '../../generated/handlers.ts';
import { bookChanges } from './records/book-changes.ts';
import { ownWrites } from './records/own-writes.ts';

export const listChanges: ListChanges = (args, context) =>
  (args.own_writes ? ownWrites : bookChanges)(args, context);
