import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { chooseDigest, digestHeader, parseChallenges } from '../../../src/dav/http/digest.ts';
import { SignIn } from '../../../src/dav/http/sign-in.ts';

// The example of RFC 7616 section 3.9.1.
const LOGIN = { username: 'Mufasa', password: 'Circle of Life' };
const REQUEST = { method: 'GET', path: '/dir/index.html' };
const REALM = 'http-auth@example.org';
const NONCE = '7ypf/xlj9XXwfDPEoM4URrv/xwf94BcCAzFZH4GiTo0v';
const CLIENT_NONCE = 'f2/wE4q74E6zIJEtWaHKaf5wv/H5QzzpXusqGemxURZJ';

const challengeOf = (rest: string, nonce = NONCE) => `Digest realm="${REALM}", nonce="${nonce}", ${rest}`;

function fieldsOf(header = '') {
  return new Map(
    [...header.matchAll(/(\w+)=(?:"([^"]*)"|([^,]*))/g)].map(([, name, quoted, bare]) => [
      name,
      quoted ?? bare,
    ]),
  );
}

function signerFor(header: string, login = LOGIN) {
  const challenge = chooseDigest(parseChallenges(header));
  assert.ok(challenge);
  return () => digestHeader(challenge, login, REQUEST);
}

/** What a server computes. */
function responseOf(hash: string, { clientNonce = '', count = '00000001', session = false, login = LOGIN }) {
  const H = (text: string) => createHash(hash).update(text).digest('hex');
  const account = H(`${login.username}:${REALM}:${login.password}`);
  const key = session ? H(`${account}:${NONCE}:${clientNonce}`) : account;
  return H(`${key}:${NONCE}:${clientNonce && `${count}:${clientNonce}:auth:`}${H('GET:/dir/index.html')}`);
}

test.for([
  ['md5', '8ca523f5e9506fed4657c9700eebdbec'],
  ['sha256', '753927fa0e85d155564e2e272a28d1802ca10daf4496794697cf8db5856cb6c1'],
] as const)('the reference computation gives the published %s response', ([hash, response]) => {
  expect(responseOf(hash, { clientNonce: CLIENT_NONCE })).toBe(response);
});

test.for([
  ['MD5', 'md5'],
  ['md5-sess', 'md5'],
  ['SHA-256', 'sha256'],
  ['SHA-256-sess', 'sha256'],
  ['SHA-512-256', 'sha512-256'],
] as const)('%s is answered rightly, with a rising count', ([algorithm, hash]) => {
  const sign = signerFor(challengeOf(`qop="auth-int, auth", algorithm=${algorithm}, opaque="o"`));
  for (const count of ['00000001', '00000002']) {
    const fields = fieldsOf(sign());
    const response = responseOf(hash, {
      clientNonce: fields.get('cnonce'),
      count,
      session: algorithm.endsWith('sess'),
    });
    expect(Object.fromEntries(fields)).toMatchObject({
      response,
      algorithm,
      nc: count,
      qop: 'auth',
      opaque: 'o',
      uri: REQUEST.path,
    });
  }
});

test('a challenge without qop is answered in the old form, and a login is hashed as UTF-8', () => {
  const login = { username: 'Jäsøn', password: 'pä€:ss' };
  const fields = fieldsOf(signerFor(challengeOf('opaque=""'), login)());
  expect(fields.get('response')).toBe(responseOf('md5', { login }));
  expect(fields.has('qop')).toBe(false);
});

test('quotes in a name or a realm stay inside their field', () => {
  const header = signerFor('Digest realm="a \\"b\\", c", nonce="n"', { username: 'x"\\', password: '' })();
  expect(header).toContain('username="x\\"\\\\", realm="a \\"b\\", c", nonce="n"');
});

test.for([
  ['Negotiate abc==, Digest nonce="a", algorithm=SHA-1, Digest nonce="b", algorithm=SHA-256', 'b'],
  ['DIGEST Nonce = "a"', 'a'],
  ['Basic realm="Digest nonce=a"', undefined],
  ['Digest nonce="a", qop="auth-int"', undefined],
  ['Digest realm="r"', undefined],
] as const)('the challenge chosen from %s has the nonce %s', ([header, nonce]) => {
  expect(chooseDigest(parseChallenges(header))?.parameters.get('nonce')).toBe(nonce);
});

describe('signing in', () => {
  async function challenged() {
    const signIn = new SignIn({ kind: 'password', username: LOGIN.username, secret: LOGIN.password });
    signIn.rejected(await signIn.sign(REQUEST), challengeOf('qop="auth"'), 0);
    return { signIn, signature: await signIn.sign(REQUEST) };
  }

  test('a stale nonce is replaced and counted from one', async () => {
    const { signIn, signature } = await challenged();
    signIn.rejected(signature, challengeOf('qop="auth", stale=TRUE', 'next'), 1);
    const fields = fieldsOf((await signIn.sign(REQUEST)).header);
    expect([fields.get('nonce'), fields.get('nc'), signIn.scheme]).toEqual(['next', '00000001', 'digest']);
  });

  test('a nonce that has worked is replaced once without the stale flag', async () => {
    const { signIn, signature } = await challenged();
    signIn.answered(signature, 207);
    signIn.rejected(signature, challengeOf('qop="auth"', 'next'), 0);
    const renewed = await signIn.sign(REQUEST);
    expect(() => signIn.rejected(renewed, challengeOf('qop="auth"', 'third'), 1)).toThrow(/rejected/);
  });

  test.for([
    ['a wrong password', 'qop="auth"', 1],
    ['a nonce that is always stale', 'qop="auth", stale=true', 2],
  ] as const)('%s ends in a pause', async ([, rest, repeats]) => {
    const { signIn, signature } = await challenged();
    expect(() => signIn.rejected(signature, challengeOf(rest, 'next'), repeats)).toThrow(/rejected/);
    await expect(signIn.sign(REQUEST)).rejects.toMatchObject({ code: 'sign_in' });
  });
});
