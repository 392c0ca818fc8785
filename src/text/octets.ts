/**
 * Bytes held one to a character. Cards are cut and joined in this form, so a fold inside a character or a
 * byte that is not UTF-8 passes through unharmed.
 */
export type Octets = string;

const NOT_ASCII = /[\u0080-\uffff]/;

export function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text);
}

export function toOctets(text: string): Octets {
  return isAscii(text) ? text : Buffer.from(text).toString('latin1');
}

export function toText(octets: Octets): string {
  return isAscii(octets) ? octets : toBytes(octets).toString();
}

export function toBytes(octets: Octets): Buffer {
  return Buffer.from(octets, 'latin1');
}
