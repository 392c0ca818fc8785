import { describe, expect, test } from 'vitest';
import { readConnection } from '../../src/config/connection.ts';
import { readSettings } from '../../src/config/settings.ts';
import { takeEnvironment } from '../../src/config/variables.ts';
import { available } from '../servers/installed.ts';
import { useCertificates } from '../support/certificates.ts';
import type { Variables } from '../support/program.ts';

function read(variables: Variables) {
  return readConnection(takeEnvironment({ CARDDAV_URL: 'https://dav.example.org/', ...variables }));
}

test('a carriage return after any value changes nothing', () => {
  const clean = {
    CARDDAV_URL: 'http://nas.test/dav/',
    CARDDAV_USERNAME: 'ann',
    CARDDAV_PASSWORD: ' pass word ',
    CARDDAV_ALLOW_PLAINTEXT: 'true',
    CARDDAV_INSECURE_TLS: 'true',
    CARDDAV_SHOW_NAMES: 'true',
    CARDDAV_STRUCTURED_OUTPUT: 'true',
    CARDDAV_TOKEN: '',
  };
  const fromWindows = Object.fromEntries(Object.entries(clean).map(([name, value]) => [name, `${value}\r`]));
  const environment = takeEnvironment(fromWindows);
  expect(readConnection(environment)).toEqual(readConnection(clean));
  expect(readSettings(environment)).toEqual(readSettings(clean));
});

describe('the proxy', () => {
  const HTTPS_PROXY = 'http://proxy.test:3128';

  test.each<[Variables, string]>([
    [{ HTTPS_PROXY }, 'http://proxy.test:3128/'],
    [{ HTTPS_PROXY, https_proxy: 'lower.test:8080' }, 'http://lower.test:8080/'],
    [{ HTTPS_PROXY: 'https://proxy.test/', https_proxy: '' }, 'https://proxy.test/'],
  ])('of %j is %s', (variables, href) => {
    expect(read(variables).proxy?.href).toBe(href);
  });

  test.each([
    ['https://dav.example.org/', 'ample.org,example.org:8443,www.example.org,10.0.0.0/8,', true],
    ['https://dav.example.org/', 'localhost, Example.ORG', false],
    ['https://dav.example.org/', '.example.org', false],
    ['https://dav.example.org/', '*.example.org', false],
    ['https://dav.example.org/', 'dav.example.org:443', false],
    ['https://dav.example.org/', 'a.test,*', false],
    ['https://192.0.2.7/', '192.0.2.0/24', false],
    ['https://192.0.2.7/', '198.51.100.0/24,192.0.2.0/99,::/0', true],
    ['https://[2001:db8::1]:8443/', '2001:db8::1', false],
    ['https://[2001:db8::1]/', '2001:db8::/32', false],
    ['https://localhost/', '', false],
    ['http://dav.example.org/', '', false],
  ])('for %s under no_proxy=%s is used: %s', (CARDDAV_URL, no_proxy, used) => {
    const { proxy } = read({ CARDDAV_URL, HTTPS_PROXY, no_proxy, CARDDAV_ALLOW_PLAINTEXT: 'true' });
    expect(proxy !== undefined).toBe(used);
  });

  test.each(['socks5://ann:hunter2@proxy.test', 'http://ann:12/hunter2@proxy.test', 'http://ann:hunter2#@x'])(
    '%s is refused without being repeated, unless it is not needed',
    (value) => {
      expect(() => read({ HTTPS_PROXY: value })).toThrow(/^HTTPS_PROXY (?!.*hunter2).*NO_PROXY/);
      expect(read({ HTTPS_PROXY: value, NO_PROXY: 'example.org' }).proxy).toBeUndefined();
    },
  );
});

describe.runIf(available('nginx'))('a client certificate', () => {
  const makeCertificate = useCertificates();

  test('that cannot be used is refused, with the cause and without the path', () => {
    const [one, other] = [makeCertificate('one'), makeCertificate('other')];
    const locked = makeCertificate('locked', { passphrase: 'sesame' });
    const mistakes = [
      [`${one.cert}x`, '', /^CARDDAV_CLIENT_CERT names a file that cannot be read/],
      [one.cert, `${one.key}x`, /^CARDDAV_CLIENT_KEY names a file that cannot be read/],
      ['one.pem', '', /^CARDDAV_CLIENT_CERT is not an absolute path/],
      ['', one.key, /^CARDDAV_CLIENT_KEY is set without CARDDAV_CLIENT_CERT/],
      [one.key, one.cert, /^CARDDAV_CLIENT_CERT holds no certificate.*\.p12/],
      [one.cert, '', /^CARDDAV_CLIENT_CERT holds no private key.*Set CARDDAV_CLIENT_KEY/],
      [one.cert, other.key, /^The key in CARDDAV_CLIENT_KEY does not belong/],
      [locked.both, '', /^The key in CARDDAV_CLIENT_CERT is locked with a passphrase/],
    ] as const;
    for (const [CARDDAV_CLIENT_CERT, CARDDAV_CLIENT_KEY, cause] of mistakes) {
      const attempt = () => read({ CARDDAV_CLIENT_CERT, CARDDAV_CLIENT_KEY });
      expect(attempt).toThrow(cause);
      expect(attempt).not.toThrow('carddav-mcp-certificates');
    }
  });
});
