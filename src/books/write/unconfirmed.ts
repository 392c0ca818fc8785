// The two ways in which a write can end without a clear yes or no.
import { Failure } from '../../messages/failure.ts';
import { say, trusted, type Message } from '../../messages/message.ts';
import type { CardLocation } from '../model/location.ts';

/** The write was sent, and the cards read afterwards do not show it. A slow server may still carry it out. */
export class WriteNotSeen extends Failure {
  constructor(message: Message) {
    super('unconfirmed', message);
  }
}

export function unknownOutcome(answer: Message, { id }: CardLocation, why: Message): Failure {
  return new Failure(
    'unconfirmed',
    say`${answer} It is not known whether it took effect. ${why} Read ${trusted(id)} before trying again.`,
  );
}
