/** Letters that pass for one another. A Latin letter leads each set that has one. */
export const LOOK_ALIKES = [
  'AАΑᎪꓮ aаαɑ BВвΒᏴꓐ bЬьᏏ CСϹᏟⲤꓚ cсϲⲥ DᎠꓓ dԁ EЕΕᎬꓰ eеҽ FϜꓝ GԌᏀꓖ gɡց HНнΗᎻꓧ hһհᏂ IІӀΙꓲ iіιıꭵ',
  'JЈͿᎫꓙ jјϳ KКΚᏦꓗ kкκ LᏞԼꓡ lӏ MМмΜᎷꓟ NΝꓠ nηո OОΟՕⲞꓳ oоοօⲟ PРΡᏢⲢꓑ pрρⲣ QԚ qԛզ RᎡᏒꓣ',
  'SЅՏᏚꓢ sѕ TТтΤᎢꓔ tτ UՍꓴ uυս VѴᏙꓦ vνѵ WԜᎳꓪ wԝѡω XХΧꓫ xхχ YУҮΥᎩꓬ yуүγ ZΖᏃꓜ ГΓ ЛΛ ПΠ пπ ФΦ фφ',
];

let leaders: ReadonlyMap<string, string> | undefined;

/** The leading letter of the set that `letter` is in, or the letter itself. */
export function skeletonOf(letter: string): string {
  leaders ??= new Map(
    LOOK_ALIKES.flatMap((row) => row.split(' ')).flatMap((set) =>
      Array.from(set, (member) => [member, set.charAt(0)] as const),
    ),
  );
  return leaders.get(letter) ?? letter;
}
