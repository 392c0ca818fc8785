import { expect, test } from 'vitest';
import { readConnection } from '../../../src/config/connection.ts';
import { connectionFailure } from '../../../src/dav/http/network-failures.ts';

const socketError = (code: string, syscall = 'connect') => Object.assign(new Error(), { code, syscall });

// What loopback cannot produce, in the form that Node gives it.
test.each([
  [socketError('ENOTFOUND', 'getaddrinfo'), 'its host name does not resolve'],
  [new AggregateError([socketError('ENETUNREACH'), socketError('ETIMEDOUT')]), 'nothing answers there'],
  [
    new AggregateError([socketError('ENETUNREACH'), socketError('ECONNREFUSED')]),
    'it refused the connection',
  ],
])('a server that cannot be reached is called that, with the cause (%#)', (error, cause) => {
  expect(connectionFailure(error, readConnection({ CARDDAV_URL: 'dav.test' }), false)).toMatchObject({
    code: 'unreachable',
    message: expect.stringContaining(`The server cannot be reached: ${cause}`),
  });
});
