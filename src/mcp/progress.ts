const HEARTBEAT_MS = 1000;
const CARDS_PER_NOTICE = 250;

export interface Notice {
  progress: number;
  total?: number;
  message: string;
}

export interface Progress {
  advance: (total?: number) => void;
  stop: () => void;
}

/** Reports cards read, and a heartbeat while waiting, which keeps a host from timing out a long call. */
export function startProgress(notify: (notice: Notice) => void): Progress {
  let cards = 0;
  let heartbeats = 0;
  let expected: number | undefined;
  // The protocol wants a number that grows with every notification.
  const send = (): void => {
    const total = expected === undefined ? undefined : Math.max(expected, cards);
    notify({
      progress: cards + heartbeats,
      total: total === undefined ? undefined : total + heartbeats,
      message: cards > 0 ? `Read ${cards}${total ? ` of ${total}` : ''} cards` : 'Waiting',
    });
  };
  const timer = setInterval(() => {
    heartbeats++;
    send();
  }, HEARTBEAT_MS);
  return {
    advance: (total) => {
      expected = total ?? expected;
      if (++cards % CARDS_PER_NOTICE === 0) send();
    },
    stop: () => clearInterval(timer),
  };
}
