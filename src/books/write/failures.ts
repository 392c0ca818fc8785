// The ways in which a write ends short of success, other than by the server's refusal.
import { Failure } from '../../messages/failure.ts';
import { advice, say, trusted, type Message } from '../../messages/message.ts';
import type { CardLocation } from '../model/location.ts';

const READ_AGAIN = advice('get_contact', say`Read it again, and repeat the call if it is still wanted.`);

export function conflict(): Failure {
  return new Failure(
    'conflict',
    say`Conflict: another client changed or removed the card since it was read.${READ_AGAIN}`,
  );
}

export function ownConflict(): Failure {
  return new Failure(
    'conflict',
    say`Conflict: an earlier change through carddav-mcp altered or removed the card, so this one no longer fits it.${READ_AGAIN}`,
  );
}

/** The write was sent, and the cards read afterwards do not show it. A slow server may still carry it out. */
export class WriteNotSeen extends Failure {
  constructor(message: Message) {
    super('unconfirmed', message);
  }
}

export function unknownOutcome(answer: Message, { id }: CardLocation, why: Message): Failure {
  return new Failure(
    'unconfirmed',
    say`${answer} It is not known whether it took effect. ${why} Check the card before trying again.${advice('get_contact', say`Its id is ${trusted(id)}.`)}`,
  );
}
