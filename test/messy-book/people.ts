// Invents people, and others who resemble them.
import type { Day, Dialect, Facts, LookAlikeKind } from './facts.ts';
import { type Culture, CULTURES, type Name } from './names.ts';
import { addressIn, phoneIn } from './places.ts';
import type { Random } from './random.ts';

export const DIALECTS: Dialect[] = ['apple', 'google', 'android', 'v4'];

// oxfmt-ignore
const ORGANIZATIONS = [
  'Acme Corp', 'Nordlicht GmbH', 'Globex', 'Bäckerei Sonnenschein', 'Hinge, Bracket & Sons', 'Initech',
  'Berlin Analytics', 'Stadtwerke Süd', 'Acme Logistics', 'Clínica del Sol', 'Harbour School', 'Umbra Labs',
];
const TITLES = ['Engineer', 'Dentist', 'Teacher', 'Plumber', 'Lawyer', 'Head of Sales', 'Nanny', 'Architect'];
const CATEGORIES = ['Friends', 'Work', 'Family', 'Christmas cards', 'Tennis', 'Nachbarn', 'Ärzte'];
const NOTES = [
  'Allergic to peanuts.',
  'Met at a conference in Berlin, 2019.',
  'Has allergies: shellfish, pollen.\nVegetarian.',
  'Prefers calls after six.',
  'Gate code 4471; ring twice.',
  'Owes me a book.',
];
const DOMAINS = ['example.org', 'example.com', 'mail.example', 'post.example'];
const NAME_TRIES = 20;

/** Letters for a mailbox or a domain. */
function slug(text: string) {
  return text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
}

export class Population {
  readonly #random: Random;
  readonly #names = new Set<string>();
  readonly #origins = new Map<number, { culture: Culture; country: string }>();

  constructor(random: Random) {
    this.#random = random;
  }

  /** Somebody who shares nothing with the others, and in a book of ordinary size not their name either. */
  stranger() {
    const culture = this.#random.pick(CULTURES);
    return this.#person(culture, this.#random.pick(culture.countries), this.#freeName(culture));
  }

  /** Another person, whom a careless search for duplicates takes for `other`. Adds what they share to `other`. */
  lookAlike(other: Facts, kind: LookAlikeKind): Facts {
    const random = this.#random;
    const { culture, country } = this.#origins.get(other.person) ?? unknownPerson();
    const family = { written: other.family, latin: other.latin?.family, shortForms: [] };
    const given = { written: other.given, latin: other.latin?.given, shortForms: other.shortForms };
    const name =
      kind === 'namesake' || kind === 'junior'
        ? { given, family }
        : this.#freeName(culture, kind === 'household' ? family : undefined);
    const person = { ...this.#person(culture, country, name), lookAlike: kind };
    if (kind === 'namesake') return person;

    const type = kind === 'colleague' ? 'work' : 'home';
    const line = other.phones.find((phone) => phone.type === type) ?? phoneIn(country, type, random);
    if (!other.phones.includes(line)) other.phones.push(line);
    person.phones = [...person.phones.filter((phone) => phone.type !== type), line];
    if (kind === 'colleague') {
      person.organization = other.organization ??= random.pick(ORGANIZATIONS);
      return person;
    }
    person.address = other.address;
    if (kind === 'household' && random.chance(0.3)) person.emails = other.emails.slice(0, 1);
    if (kind === 'junior') {
      other.birthday = { ...this.#day(), year: random.between(1940, 1960) };
      other.birthdayText = person.birthdayText = undefined;
      person.birthday = { ...this.#day(), year: random.between(1980, 2000) };
      if (random.chance(0.5)) return { ...person, suffix: 'Jr.', name: `${person.name} Jr.` };
    }
    return person;
  }

  #freeName(culture: Culture, fixedFamily?: Name) {
    for (let tries = 1; ; tries++) {
      const given = this.#random.pick(culture.given);
      const family = fixedFamily ?? this.#random.pick(culture.family);
      const key = `${given.written} ${family.written}`;
      if (this.#names.has(key) && tries < NAME_TRIES) continue;
      this.#names.add(key);
      return { given, family };
    }
  }

  #person(culture: Culture, country: string, { given, family }: { given: Name; family: Name }): Facts {
    const random = this.#random;
    const maybe = <T>(probability: number, make: () => T) =>
      random.chance(probability) ? make() : undefined;
    const person = this.#origins.size;
    this.#origins.set(person, { culture, country });
    const mailbox = `${slug(given.latin ?? given.written).charAt(0)}${slug(family.latin ?? family.written).slice(0, 3)}${person}`;
    const organization = maybe(0.4, () => random.pickSkewed(ORGANIZATIONS));
    const emails = [
      maybe(0.85, () => `${mailbox}@${random.pick(DOMAINS)}`),
      organization && maybe(0.6, () => `${mailbox}@${slug(organization)}.example`),
    ];
    const phones = [
      maybe(0.85, () => phoneIn(country, 'cell', random)),
      maybe(0.2, () => phoneIn(country, 'home', random)),
      maybe(organization ? 0.4 : 0, () => phoneIn(country, 'work', random)),
    ];
    const birthday = maybe(0.45, () => ({
      ...this.#day(),
      year: maybe(0.75, () => random.between(1930, 2015)),
    }));
    const deceased = birthday?.year !== undefined && birthday.year < 1945 && random.chance(0.4);
    return {
      person,
      uid: random.uuid(),
      dialect: deceased ? 'v4' : random.pick(DIALECTS),
      name: culture.unspaced ? family.written + given.written : `${given.written} ${family.written}`,
      given: given.written,
      family: family.written,
      latin: given.latin && family.latin ? { given: given.latin, family: family.latin } : undefined,
      shortForms: given.shortForms,
      emails: emails.filter((email) => email !== undefined),
      phones: phones.filter((phone) => phone !== undefined),
      address: maybe(0.55, () => addressIn(country, random)),
      organization,
      title: maybe(organization ? 0.6 : 0.05, () => random.pick(TITLES)),
      birthday,
      birthdayText: maybe(birthday ? 0 : 0.01, () => 'in spring'),
      anniversary: maybe(0.1, () => ({ ...this.#day(), year: random.between(1975, 2022) })),
      deceased,
      modified: maybe(0.8, () => this.#moment()),
      note: maybe(0.15, () => random.pick(NOTES)),
      categories: CATEGORIES.filter((_, rank) => random.chance(0.15 / (rank + 1))),
    };
  }

  #day(): Day {
    return { month: this.#random.between(1, 12), day: this.#random.between(1, 28) };
  }

  #moment() {
    const seconds = this.#random.between(Date.UTC(2018, 0) / 1000, Date.UTC(2026, 0) / 1000 - 1);
    return new Date(seconds * 1000).toISOString().replace('.000', '');
  }
}

function unknownPerson(): never {
  throw new Error('A look-alike needs a person of this population.');
}
