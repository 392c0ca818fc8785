// Servers spell one path in many ways (`@` or `%40`, a raw space), so paths are compared as decoded bytes.

/** One decoded path segment, a character for each byte. It need not be UTF-8. */
export type Segment = string;

export function decodeSegment(encoded: string): Segment {
  return encoded.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

export function encodeSegment(segment: Segment): string {
  return segment.replace(
    /[^\w.~-]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
}

/** One spelling of a collection's path, with a trailing slash. */
export function canonicalPath(pathname: string): string {
  const segments = pathname.split('/').filter(Boolean);
  return `/${segments.map((segment) => `${encodeSegment(decodeSegment(segment))}/`).join('')}`;
}

/** Bytes as the text that a person would type. */
export function readable(encoded: string): string {
  return Buffer.from(decodeSegment(encoded), 'latin1').toString();
}

export function lastSegment(pathname: string): string {
  return readable(canonicalPath(pathname).split('/').at(-2) ?? '');
}

/** A link from the server, unless it holds credentials or is not http(s). */
export function resolveLink(link: string, base: string): URL | undefined {
  const url = URL.parse(link, base);
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/** An href has no query or fragment, so a raw `?` or `#` belongs to a name. */
export function resolveHref(href: string, base: string): URL | undefined {
  return resolveLink(href.replace(/[?#]/g, encodeURIComponent), base);
}
