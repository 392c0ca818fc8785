import { detached } from '../../text/detached.ts';
import type { Octets } from '../../text/octets.ts';
import { unfold } from './decoding.ts';
import { indexOutsideQuotes, parseParameters, type Parameter } from './parameters.ts';

const NAME = /^[\w.-]+(?=[ \t]*[;:])/;
const MEDIA = /^(?:PHOTO|LOGO|SOUND|KEY)$/;
/** Such a head ends at its first colon, and means the same in every version. */
const SHAREABLE = /^[^"^\x80-\xff]{1,100}$/;
/** Without one of these, no parameter says how the value is encoded. */
const MAY_ENCODE = /encoding|charset|base64|quoted|utf|["\x80-\xff]/i;
const MAX_SHARED = 2000;

/** What stands before a line's value. */
export class Head {
  /** Where its colon is, or -1 without one. */
  readonly end: number;
  /** Group and name as written. */
  readonly spelling: string;
  /** Lower case; empty when there is none. */
  readonly group: string;
  /** Upper case; empty when the line is not a property. */
  readonly name: string;
  readonly isMedia: boolean;
  readonly encoding: 'quoted-printable' | 'base64' | undefined;
  readonly charset: string | undefined;
  readonly #unfolded: Octets;
  readonly #legacy: boolean;
  #parameters: readonly Parameter[] | undefined;

  constructor(raw: Octets, legacy: boolean) {
    const colon = raw.indexOf(':');
    const unquoted = indexOutsideQuotes(raw, ':', 0);
    this.end = unquoted < 0 ? colon : unquoted;
    this.spelling =
      colon < 0 ? '' : ((NAME.exec(raw) ?? NAME.exec(unfold(raw.slice(0, colon + 1))))?.[0] ?? '');
    const dot = this.spelling.lastIndexOf('.');
    this.group = dot < 0 ? '' : this.spelling.slice(0, dot).toLowerCase();
    this.name = interned(this.spelling.slice(dot + 1).toUpperCase());
    this.isMedia = MEDIA.test(this.name);
    this.#unfolded = this.name === '' ? '' : unfold(raw.slice(0, this.end));
    this.#legacy = legacy;
    if (!MAY_ENCODE.test(this.#unfolded)) return;
    this.encoding = encodingNamed(this.parameter('ENCODING')?.toLowerCase());
    this.charset = this.parameter('CHARSET');
  }

  /** Read at first need, since a line that nobody asks about may have millions. */
  get parameters(): readonly Parameter[] {
    return (this.#parameters ??= parseParameters(this.#unfolded, this.#legacy));
  }

  parameter(name: string): string | undefined {
    for (const parameter of this.parameters) if (parameter.name === name) return parameter.value;
    return undefined;
  }
}

/** V8 keeps one copy of each property key, and compares two of those without reading them. */
function interned(name: string): string {
  return Object.keys({ [name]: true })[0] ?? name;
}

function encodingNamed(name: string | undefined): Head['encoding'] {
  if (name === 'quoted-printable') return name;
  return name === 'b' || name === 'base64' ? 'base64' : undefined;
}

const shared = new Map<Octets, Head>();

/** A book's lines begin in a few dozen ways, such as `TEL;TYPE=CELL:`, so each of those is read once. */
export function headOf(raw: Octets, legacy: boolean): Head {
  const written = raw.slice(0, raw.indexOf(':') + 1);
  const known = shared.get(written);
  if (known) return known;
  if (!SHAREABLE.test(written)) return new Head(raw, legacy);
  if (shared.size === MAX_SHARED) shared.clear();
  const kept = detached(written);
  const head = new Head(kept, legacy);
  shared.set(kept, head);
  return head;
}
