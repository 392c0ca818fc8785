import type { Outcome } from '../../books/write/change.ts';
import { say } from '../../messages/message.ts';
import type { ToolContext } from '../handler/handler.ts';

/** The value of `server_changed`, with a note, since it means that something was not kept as sent. */
export function serverChanges({ serverChanged }: Outcome, context: ToolContext): string[] {
  if (serverChanged.includes('PHOTO'))
    context.note(say`The server did not keep the photo as sent; it may be lost.`);
  if (serverChanged.length > 0) {
    context.note(
      say`The server dropped, altered or added the properties in server_changed. Tell the person.`,
    );
  }
  return serverChanged;
}
