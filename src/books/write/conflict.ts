import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';

const REMEDY = say`Read it again, and repeat the call if it is still wanted.`;

export function conflict(): Failure {
  return new Failure(
    'conflict',
    say`Conflict: another client changed or removed the card since it was read. ${REMEDY}`,
  );
}

export function ownConflict(): Failure {
  return new Failure(
    'conflict',
    say`Conflict: another call to this server changed or removed the card since it was read, so the plan no longer holds. ${REMEDY}`,
  );
}
