import { isIPv4 } from 'node:net';
import { say } from '../messages/message.ts';
import { type ClientCertificate, readClientCertificate } from './client-certificate.ts';
import { type Credentials, readCredentials } from './credentials.ts';
import { readProxy } from './proxy.ts';
import { badSetting, type Environment } from './variables.ts';

/** A host name without a scheme, perhaps with a port and a path. */
const BARE_HOST = /^(?:localhost|[\p{L}\d-]+(?:\.[\p{L}\d-]+)+|[\p{L}\d-]+(?=:\d))(?::\d+)?(?:\/|$)/u;

export interface Connection {
  url: URL;
  credentials: Credentials;
  insecureTls: boolean;
  clientCertificate?: ClientCertificate;
  proxy?: URL;
}

export function readConnection(environment: Environment): Connection {
  const url = readUrl(environment);
  return {
    url,
    credentials: readCredentials(environment),
    insecureTls: environment.CARDDAV_INSECURE_TLS === 'true',
    clientCertificate: readClientCertificate(environment),
    // Only TLS is tunnelled, so a proxy sees no credential and no card.
    proxy: url.protocol === 'https:' && !isLoopback(url) ? readProxy(environment, url) : undefined,
  };
}

function readUrl(environment: Environment): URL {
  const text = environment.CARDDAV_URL?.trim();
  const example = say`such as https://dav.example.org/`;
  if (!text) {
    throw badSetting(
      say`CARDDAV_URL is not set. Set it to your CardDAV server's address, ${example}. carddav-mcp setup sets it for your assistant. carddav-mcp --demo needs no account.`,
    );
  }
  const url = URL.parse(BARE_HOST.test(text) ? `https://${text}` : text);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw badSetting(say`CARDDAV_URL is not an http(s) URL. Give the whole address, ${example}.`);
  }
  if (url.username || url.password) {
    throw badSetting(say`CARDDAV_URL holds credentials. Move them to CARDDAV_USERNAME and CARDDAV_PASSWORD.`);
  }
  if (/[?#]/.test(text)) {
    throw badSetting(say`CARDDAV_URL has a query or a fragment. Remove everything from the ? or # on.`);
  }
  if (url.protocol === 'http:' && !isLoopback(url) && environment.CARDDAV_ALLOW_PLAINTEXT !== 'true') {
    throw badSetting(
      say`CARDDAV_URL uses http://, which sends your password and contacts unencrypted. Use https://, or set CARDDAV_ALLOW_PLAINTEXT=true on a network that you trust.`,
    );
  }
  return url;
}

export function isLoopback({ hostname }: URL): boolean {
  return (
    hostname === 'localhost' || hostname === '[::1]' || (isIPv4(hostname) && hostname.startsWith('127.'))
  );
}
