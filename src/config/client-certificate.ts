import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type Message, say } from '../messages/message.ts';
import { badSetting, type Environment, readPath } from './variables.ts';

/** PEM text, under the names that `tls.connect` takes. */
export interface ClientCertificate {
  cert: string;
  key: string;
}

/** Checked here, because a TLS handshake would not tell what is wrong with the files. */
export function readClientCertificate(environment: Environment): ClientCertificate | undefined {
  const cert = readFile(environment, 'CARDDAV_CLIENT_CERT');
  const keyFile = readFile(environment, 'CARDDAV_CLIENT_KEY');
  if (cert === undefined) {
    if (keyFile === undefined) return undefined;
    throw badSetting(say`CARDDAV_CLIENT_KEY is set without CARDDAV_CLIENT_CERT. Set both, or neither.`);
  }
  const certificate = orRefuse(
    () => new X509Certificate(cert),
    say`CARDDAV_CLIENT_CERT holds no certificate in PEM form. Convert a .p12 or .pfx file with: openssl pkcs12 -in FILE -out client.pem -nodes`,
  );

  const key = keyFile ?? cert;
  const keyVariable = keyFile === undefined ? 'CARDDAV_CLIENT_CERT' : 'CARDDAV_CLIENT_KEY';
  const privateKey = orRefuse(
    () => createPrivateKey(key),
    /BEGIN ENCRYPTED|Proc-Type: 4,ENCRYPTED/.test(key)
      ? say`The key in ${keyVariable} is locked with a passphrase. Make an unlocked copy that only you can read (openssl pkey -in FILE -out client.key), and set CARDDAV_CLIENT_KEY to it.`
      : say`${keyVariable} holds no private key in PEM form. Set CARDDAV_CLIENT_KEY to the key's file.`,
  );
  if (certificate.checkPrivateKey(privateKey)) return { cert, key };
  throw badSetting(
    say`The key in ${keyVariable} does not belong to the first certificate in CARDDAV_CLIENT_CERT. Give the pair that was issued together.`,
  );
}

function readFile(
  environment: Environment,
  name: 'CARDDAV_CLIENT_CERT' | 'CARDDAV_CLIENT_KEY',
): string | undefined {
  const path = readPath(environment, name, say`~/certificates/client.pem`);
  if (!path) return undefined;
  return orRefuse(
    () => readFileSync(path, 'utf8'),
    say`${name} names a file that cannot be read. Check that it exists and that you may read it.`,
  );
}

function orRefuse<T>(read: () => T, refusal: Message): T {
  try {
    return read();
  } catch {
    throw badSetting(refusal);
  }
}
