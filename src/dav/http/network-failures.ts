// The errors of sockets, TLS and proxies, put into our own words.
import type { Connection } from '../../config/connection.ts';
import { MAX_STALL_MS } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { type Message, say } from '../../messages/message.ts';
import { badReply } from './failures.ts';

/** The TLS alerts by which a server turns down a client's certificate, or the lack of one. */
const CERTIFICATE_ALERT =
  /alert (?:bad certificate|unsupported certificate|certificate \w+|unknown ca|access denied|decrypt error)/;
/** Under TLS 1.2 this is all that OpenSSL says of a missing certificate, and it has other causes too. */
const HANDSHAKE_ALERT = /alert handshake failure/;

/** The server's own certificate failed the check, which is what CARDDAV_INSECURE_TLS would skip. */
export class UntrustedServer extends Failure {
  constructor(message: Message) {
    super('certificate', message);
  }
}

/** For a request that got no reply. `unreachable` and `certificate` mean that the server has not read it. */
export function connectionFailure(error: unknown, connection: Connection, hasEverAnswered: boolean): Failure {
  let failure = connectFailure(error, connection) ?? tlsFailure(error, connection) ?? transferFailure(error);
  if (failure.code === 'connection_lost' && connection.url.protocol === 'https:' && !hasEverAnswered) {
    failure = new Failure(
      'connection_lost',
      say`The server closed the connection without ever answering. ${certificateHint(connection)}`,
    );
  }
  if (!connection.proxy) return failure;
  const message = say`${failure.explanation} The connection goes through the proxy in HTTPS_PROXY. If the server needs none, as on your own network, add its host name to NO_PROXY.`;
  return failure instanceof UntrustedServer
    ? new UntrustedServer(message)
    : new Failure(failure.code, message);
}

function connectFailure(error: unknown, { proxy }: Connection): Failure | undefined {
  const unreachable = (cause: Message): Failure =>
    new Failure(
      'unreachable',
      proxy
        ? say`The proxy cannot be reached: ${cause}. Check HTTPS_PROXY and the network.`
        : say`The server cannot be reached: ${cause}. Check CARDDAV_URL and the network.`,
    );
  // A host with several addresses gives an error for each.
  const errors: unknown[] = error instanceof AggregateError ? error.errors : [error];
  const any = (field: ErrorField, value: string): boolean => errors.some((one) => read(one, field) === value);
  if (any('syscall', 'getaddrinfo')) return unreachable(say`its host name does not resolve`);
  if (any('code', 'ECONNREFUSED')) return unreachable(say`it refused the connection`);
  if (any('syscall', 'connect') || any('code', 'UND_ERR_CONNECT_TIMEOUT'))
    return unreachable(say`nothing answers there`);
  if (any('code', 'UND_ERR_PRX_CONN')) return unreachable(say`it closed the connection`);

  // undici gives the status of the proxy's answer to CONNECT in its message alone.
  const status = Number(/^Proxy response \((\d+)\)/.exec(read(error, 'message'))?.[1]);
  if (!status) return undefined;
  return new Failure(
    'unreachable',
    status === 407 || status === 401
      ? say`The proxy wants a sign-in, or has rejected it (${status}). Give it in HTTPS_PROXY, as http://name:password@host:port.`
      : say`The proxy did not connect to the server (${status}). Check CARDDAV_URL, and that the proxy allows its host and port.`,
  );
}

function tlsFailure(error: unknown, connection: Connection): Failure | undefined {
  const [code, message] = [read(error, 'code'), read(error, 'message')];
  if (/wrong version number|packet length too long/.test(message))
    return new Failure('unreachable', say`That port does not speak TLS. Check CARDDAV_URL.`);
  if (CERTIFICATE_ALERT.test(message)) return clientCertificateFailure(connection);
  if (HANDSHAKE_ALERT.test(message))
    return new Failure(
      'certificate',
      say`The server ended the TLS handshake. ${certificateHint(connection)}`,
    );
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID' || code === 'CERT_HAS_EXPIRED') {
    return new UntrustedServer(
      say`The server's TLS certificate ${code === 'CERT_HAS_EXPIRED' ? 'has expired' : 'is for another host name'}. Check CARDDAV_URL, or have the certificate renewed. CARDDAV_INSECURE_TLS=true skips the check.`,
    );
  }
  if (!/CERT|UNABLE_TO_VERIFY|INVALID_CA/.test(code)) return undefined;
  return new UntrustedServer(
    say`The server's TLS certificate is not trusted; it may be self-signed. Point NODE_EXTRA_CA_CERTS at the certificate's file, or set CARDDAV_INSECURE_TLS=true to skip the check.`,
  );
}

export function clientCertificateFailure({ clientCertificate }: Connection): Failure {
  return new Failure(
    'certificate',
    clientCertificate
      ? say`The server refused the client certificate in CARDDAV_CLIENT_CERT. It may have expired, or come from an authority that the server does not trust. Ask the server's administrator for a valid one.`
      : say`The server demands a client certificate. Set CARDDAV_CLIENT_CERT to its PEM file, and CARDDAV_CLIENT_KEY if the key has a file of its own.`,
  );
}

/** For servers that hang up over a client certificate without saying so. */
function certificateHint({ clientCertificate }: Connection): Message {
  return clientCertificate
    ? say`It has probably refused the client certificate in CARDDAV_CLIENT_CERT: check that it is valid for this server.`
    : say`It may demand a client certificate: if you have one, set CARDDAV_CLIENT_CERT to its PEM file.`;
}

/** For a connection that was made, and then failed. */
export function transferFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const code = read(error, 'code');
  if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(code)) {
    return new Failure(
      'stalled',
      say`The server sent nothing for ${MAX_STALL_MS / 1000} seconds. Try again later.`,
    );
  }
  if (/^(Z_|HPE_|UND_ERR_HEADERS_OVERFLOW)/.test(code)) return badReply(say`could not be decoded`);
  return new Failure('connection_lost', say`The connection to the server was lost. Try again.`);
}

type ErrorField = 'code' | 'syscall' | 'message';

function read(error: unknown, field: ErrorField): string {
  return error instanceof Error ? String(Reflect.get(error, field)) : '';
}
