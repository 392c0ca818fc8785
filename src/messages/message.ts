/** A string whose value the compiler knows, so it cannot have come from a card or a reply. */
type Literal<T> = T extends string ? (string extends T ? never : T) : never;
type Sayable<T> = T extends number | Message ? T : Literal<T>;

interface Phrase {
  readonly text: string;
  /** The phrase is rendered only when this tool is enabled. */
  readonly tool?: string;
}

const MAX_QUOTED_CHARS = 40;

/**
 * Text in this server's own voice. Errors, notes and dialogs take this type, which a plain string does
 * not satisfy, so card text and response bodies have no way into them.
 */
class Message {
  readonly #phrases: readonly Phrase[];

  constructor(phrases: readonly Phrase[]) {
    this.#phrases = phrases;
  }

  get phrases(): readonly Phrase[] {
    return this.#phrases;
  }

  /** The text, with advice kept only for the tools given. */
  render(enabledTools: ReadonlySet<string> = new Set()): string {
    const rendered = this.#phrases.filter(({ tool }) => tool === undefined || enabledTools.has(tool));
    return rendered.map(({ text }) => text).join('');
  }
}
export type { Message };

/** A template over numbers, string literals and other words. */
export function say<const Values extends readonly (number | string | Message)[]>(
  texts: TemplateStringsArray,
  ...values: Values & { [Index in keyof Values]: Sayable<Values[Index]> }
): Message {
  return new Message(texts.flatMap((text, index) => [{ text }, ...phrasesOf(values[index] ?? '')]));
}

function phrasesOf(value: number | string | Message): readonly Phrase[] {
  if (value instanceof Message) return value.phrases;
  return [{ text: typeof value === 'number' ? value.toLocaleString('en-US') : value }];
}

/** Joins words or string literals, with commas unless told otherwise. */
export function join<const Item extends string | Message>(
  items: readonly (Item & Sayable<Item>)[],
  separator: ', ' | ' ' | '; ' | '\n' | '' = ', ',
): Message {
  return new Message(
    items.flatMap((item, index) => [{ text: index > 0 ? separator : '' }, ...phrasesOf(item)]),
  );
}

/** "1 card", "2 cards". */
export function counted<const Noun extends string>(count: number, noun: Noun & Literal<Noun>): Message {
  return new Message([...phrasesOf(count), { text: ` ${noun}${count === 1 ? '' : 's'}` }]);
}

/** A further sentence for a caller of this tool. It is left out where that is not enabled, and for the person. */
export function advice(tool: string, sentence: Message): Message {
  return new Message([{ text: ` ${sentence.render()}`, tool }]);
}

/** Text that this program made or has checked against a strict pattern: an id, a token, a host name. */
export function trusted(text: string): Message {
  return new Message([{ text }]);
}

/** A caller's value that a message must repeat: escaped, on one line and cut short. */
export function quoted(value: string): Message {
  const escaped = value
    .slice(0, MAX_QUOTED_CHARS)
    .replace(/[^\w .,:/@*+-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return trusted(`"${escaped}${value.length > MAX_QUOTED_CHARS ? '...' : ''}"`);
}
