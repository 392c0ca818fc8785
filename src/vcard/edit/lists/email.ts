import { unescape } from 'node:querystring';
import emailAddresses from 'email-addresses';

/** The parser's time grows steeply with the nesting of comments. */
const MAX_BRACKETS = 4;

/** The bare addresses in `Ada Roe <ada@example.org>`, a `mailto:` link, or an address copied out of a sentence. */
export function emailsIn(typed: string): string[] {
  const text = typed.trim().replace(/[\s.,;:!?\u3002]{1,20}$/, '');
  const unwrapped = /^[([<"'\u201c\u2018]([^\s<>]+)[)\]>"'\u201d\u2019]$/.exec(text)?.[1] ?? text;
  // Outlook quotes a sender as "Ada Roe [mailto:...]".
  const angled = unwrapped.replace(/\[(mailto:[^\s[\]]*)\]/gi, '<$1>');
  const input = angled.replace(/mailto:\s*([^\s?>\]]*)(?:\?[^\s>\]]*)?/gi, (_, address: string) =>
    unescape(address),
  );
  if (input.split('(').length > MAX_BRACKETS + 1) return [];
  const options = { rfc6532: true, atInDisplayName: true };
  // Outlook parts addresses with semicolons, and writes "Roe, Ada <...>" without quotes.
  const found =
    emailAddresses.parseAddressList({ ...options, input: input.replaceAll(';', ',') }) ??
    emailAddresses.parseAddressList({ ...options, input, commaInDisplayName: true }) ??
    emailAddresses.parseAddressList({ ...options, input: input.replace(/[.,;:!?)\]>"']{1,20}$/, '') });
  return (found ?? [])
    .flatMap((each) => (each.type === 'group' ? each.addresses : each))
    .map(({ parts }) =>
      parts.address.tokens.trim().includes('"') ? parts.address.tokens.trim() : parts.address.semantic,
    );
}
