import { type Connect, connectToHost } from './connect.ts';

/** A server may close a connection on which nothing is asked. */
const KEEP_MS = 1000;

/**
 * Opens a connection now, so that its trip passes while the code that will use it loads. Nothing is sent on it.
 * Gives a function that connects to the host, and hands out this connection first if it is still good.
 */
export function connectEarly(url: URL): Connect {
  const opened = connectToHost(url);
  const waiting = [opened];
  const ignore = (): void => {};
  opened.then(
    (socket) => socket.on('error', ignore),
    () => void waiting.pop(),
  );
  setTimeout(() => void waiting.pop()?.then((socket) => socket.destroy(), ignore), KEEP_MS).unref();
  return async () => {
    const socket = await waiting.pop();
    return socket?.writable ? socket : connectToHost(url);
  };
}
