import { expect, test, vi } from 'vitest';
import { explain, Failure } from '../../src/messages/failure.ts';
import { say } from '../../src/messages/message.ts';
import { openSession } from '../support/account.ts';

function traceOf(error: unknown) {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  explain(error);
  const printed = write.mock.calls.map(([text]) => text).join('');
  write.mockRestore();
  return printed;
}

test('an unexpected exception prints its class and frames, and never its message', () => {
  const trace = traceOf(new RangeError('Ada Roe\n    at Secret Street (Alby:1:1)'));
  expect(trace).toMatch(/^carddav-mcp: unexpected RangeError\n {4}at .*diagnostics\.test\.ts/);
  expect(trace).not.toMatch(/Ada|Secret/);
});

test('nor does a message that was replaced, or a thrown string, get out', () => {
  const error = new Error('Ada Roe\n    at Secret Street');
  expect(error.stack).toContain('Secret');
  for (const message of ['', 'Ada', 'other'])
    expect(traceOf(Object.assign(error, { message }))).not.toMatch(/Ada|Secret/);
  expect(traceOf('Ada Roe')).toBe('carddav-mcp: unexpected string\n');
});

test('a Failure leaves no trace', () => {
  expect(traceOf(new Failure('busy', say`Busy.`))).toBe('');
});

test('the built program traces an exception in a call, and tells the caller a fixed sentence', async () => {
  const fault = `const { normalize } = String.prototype;
    String.prototype.normalize = function (form) {
      if (this.includes('\\u00e5sa')) throw new TypeError(this);
      return normalize.call(this, form);
    };`;
  const nodeArgs = ['--import', `data:text/javascript,${encodeURIComponent(fault)}`];
  const session = await openSession({}, { args: ['--demo'], nodeArgs });
  expect(await session.fail('search_contacts', { query: 'åsa roe' })).toMatch(
    /^carddav-mcp met an internal error/,
  );
  await expect.poll(session.stderr).toMatch(/unexpected TypeError\n {4}at /);
  expect(session.stderr()).not.toContain('sa roe');
});
