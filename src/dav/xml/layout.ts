// A reply's entries share a few markups, so each of those is searched for its parts once.
import { childNamed, childrenNamed, decodeEntities, namesWithin, type XmlElement } from './elements.ts';

/** The places, among an entry's texts, of the pieces that make up one element's text. */
type Slots = readonly number[];

interface Template extends Pick<XmlElement, 'name' | 'attributes'> {
  children: Template[];
  slots: Slots;
}

/** Where the parts are in every entry with this markup. */
export interface Layout {
  name: string;
  slots: Slots;
  hrefs: Slots[];
  status: Slots;
  propstats: { status: Slots; properties: Template[] }[];
  /** It has the error by which a server says that it left entries out. */
  namesLimit: boolean;
}

export function layoutOf(entry: XmlElement): Layout {
  const error = entry.name === 'd:error' ? entry : childNamed(entry, 'd:error');
  return {
    name: entry.name,
    slots: slotsOf(entry),
    hrefs: childrenNamed(entry, 'd:href').map(slotsOf),
    status: slotsOf(childNamed(entry, 'd:status')),
    propstats: childrenNamed(entry, 'd:propstat').map((propstat) => ({
      status: slotsOf(childNamed(propstat, 'd:status')),
      properties: childNamed(propstat, 'd:prop')?.children.map(templateOf) ?? [],
    })),
    namesLimit: namesWithin(error).some((name) => name.endsWith(':number-of-matches-within-limits')),
  };
}

function slotsOf(element: XmlElement | undefined): Slots {
  return element?.text.match(/\d+/g)?.map(Number) ?? [];
}

function templateOf(element: XmlElement): Template {
  const { name, attributes, children } = element;
  return { name, attributes, children: children.map(templateOf), slots: slotsOf(element) };
}

/** Trimmed and decoded. */
export function textAt(slots: Slots, texts: readonly string[]): string {
  let text = '';
  for (const slot of slots) text += texts[slot] ?? '';
  return text && decodeEntities(text.trim());
}

export function filled(
  { name, attributes, children, slots }: Template,
  texts: readonly string[],
): XmlElement {
  const inner: XmlElement[] = [];
  for (const child of children) inner.push(filled(child, texts));
  return { name, attributes, children: inner, text: textAt(slots, texts) };
}
