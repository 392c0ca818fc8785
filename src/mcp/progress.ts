const HEARTBEAT_MS = 1000;
const CARDS_PER_NOTICE = 250;

export interface Progress {
  advance: () => void;
  stop: () => void;
}

/** Reports cards read, and a heartbeat while waiting, which keeps a host from timing out a long call. */
export function startProgress(notify: (progress: number, message: string) => void): Progress {
  let cards = 0;
  let heartbeats = 0;
  // The protocol wants a number that grows with every notification.
  const send = (): void => notify(cards + heartbeats, cards > 0 ? `Read ${cards} cards` : 'Waiting');
  const timer = setInterval(() => {
    heartbeats++;
    send();
  }, HEARTBEAT_MS);
  return {
    advance: () => {
      if (++cards % CARDS_PER_NOTICE === 0) send();
    },
    stop: () => clearInterval(timer),
  };
}
