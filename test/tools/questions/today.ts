/** Node's arguments for a program whose calendar stands at this time. */
export function todayIs(time: string) {
  const source = `const Real = Date; globalThis.Date = class extends Real {
    constructor(...given) { super(...(given.length ? given : [${JSON.stringify(time)}])); } }`;
  return ['--import', `data:text/javascript,${encodeURIComponent(source)}`];
}
