// Words that stand beside a name without being a part of it. All are folded.

const TITLES = `
  mr mrs ms miss mx sir dame lord lady madam dr doctor doc prof professor rev reverend fr father pastor rabbi imam
  capt captain col sgt lt hon judge coach aunt auntie uncle phd md dds dmd esq mba msc bsc cpa rn
  mister nurse grandma grandpa granny grandad grandmother grandfather cousin
  herr herrn frau hr doktor professorin med dent vet rer nat phil jur habil dipl ing mag pfarrer tante onkel
  oma opa omi opi cousine kfm inf psych univ
  sr sra srta senor senora senorita don dona dra doctora lic tio tia abuela abuelo mme mlle monsieur madame docteur dott sig
  доктор профессор господин госпожа тетя дядя бабушка дедушка`;

const TITLE_SET: ReadonlySet<string> = new Set(TITLES.trim().split(/\s+/));

/** Each with the place in a line of namesakes that it marks. */
const GENERATIONS: ReadonlyMap<string, number> = new Map([
  ...['sr', 'snr', 'sen', 'senior'].map((word) => [word, 1] as const),
  ...['jr', 'jnr', 'jun', 'junior', 'ii'].map((word) => [word, 2] as const),
  ['iii', 3],
  ['iv', 4],
]);

/** Some titles are names too, such as Don and Phil. Some are joined, such as Dipl.-Ing. */
export function isTitle(word: string): boolean {
  return TITLE_SET.has(word) || (word.includes('-') && word.split('-').every((part) => TITLE_SET.has(part)));
}

/** 1 for a senior, 2 for a junior, and so on. */
export function generationOf(word: string): number | undefined {
  return GENERATIONS.get(word);
}
