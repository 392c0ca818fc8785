import type { ListChanges } from '../../generated/handlers.ts';
import { bookChanges } from './records/book-changes.ts';

export const listChanges: ListChanges = (args, context) => bookChanges(args, context);
