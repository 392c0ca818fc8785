/** See `table.ts` for the format. */
export const GERMAN = `
adolf: adi
alexander: alex sascha
alfons: fonsi
alois: lois loisl
andreas: andi andy anderl
anton: toni
benedikt: bene benni
benjamin: ben benni
bernhard: bernd berni benno
berthold: bert berti
burkhard: burki
christian: chris chrischi
christoph: chris stoffel
cornelius: conny
daniel: dani
detlef: det
dietrich: dieter dirk didi
dominik: domi
eberhard: ebbi ebi hardy
eckhard eckart: ecki
eduard: edi ede
emanuel: manu
fabian: fabi
ferdinand: ferdi ferdl
florian: flo flori
franz: franzl
friedrich: fritz fiete frieder
georg: schorsch jörg
gerhard: gerd gert
gottfried: götz
gregor: greg
gustav: gustl
hartmut: hardy
heinrich: heinz heiner hein heini
hans-joachim: hajo
helmut helmuth: helli
herbert: herbie bert
hubert hubertus: hubi
ignaz: nazl
jakob: jaki köbi jockel
joachim: achim jochen jo
johannes johann: hans hannes jo hansi
jonathan: joni
josef joseph: sepp seppl jupp jo beppo
karl carl: kalle charly
konrad conrad: conny konni kurt
konstantin constantin: konsti
leonhard: leo
leopold: leo poldi
lorenz: lenz
ludwig: lutz wiggerl
lukas: luki
manfred: manni fred
manuel: manu
markus marcus: mark marc
matthias mathias: matze matti hias mats
maximilian: max maxi
michael: michi micha michel
moritz: mo
nikolaus: klaus claus niko nico niki
norbert: nobbi
oliver: olli oli
oskar oswald: ossi
philipp: phil fips
raphael rafael: rafi
reinhard reinhold: reini
richard: richi
robert: robi
roland: rolli
rudolf: rudi rolf ruedi
sebastian: basti bastian wastl sebi
siegfried: siggi sigi
stefan stephan: steff steffen
theodor: theo
thomas: tom tommi thommy
thorsten torsten: totti
tobias: tobi
ulrich: uli ulli ueli
valentin: vali
waldemar: waldi
wilhelm: willi willy wim
wolfgang: wolf wolfi wolle

adelheid: heidi
alexandra: alex sandra
angelika: geli angie
anna: anni änne
annegret: anne gret
anneliese: anne liesel
annemarie: anne anni annemie
antonia: toni
barbara: bärbel babsi babs
beate: bea
bettina: tina betti
birgit: biggi
brigitte: gitte gitti biggi
carolin karoline karolin: caro karo lina
charlotte: lotte lotti lotta
christine christina christiane: tine tina chrissi christel christa
claudia: claudi
cornelia kornelia: conny conni nele
daniela: dani ela
dorothea dorothee: doro dora thea dörte
eleonore: lore ellen nora
elfriede: elfi frieda
elisabeth: lisa liesel lisbeth elli else elsa elsbeth sissi betti lilli
eva: evi
felicitas felizitas: feli fee
franziska: franzi fanny
friederike: rike fritzi frieda
gabriele gabriela: gabi gaby
gertrud gertraud: trude trudi traudl gerti
gisela: gisi
hannelore: hanne lore
hedwig: hedi hedy
helene helena: lene leni lena
henriette: jette henni
henrike: rike
hildegard: hilde
ingeborg: inge
irmgard: irmi irma
isabell isabella: isa bella
jennifer: jenny
johanna: hanna hanni jo
josefine josephine: josi fine fini
julia juliane: jule juli
katharina catharina: kathi kati katja käthe kathrin katrin
kristina kristin: tina krissi
lieselotte liselotte: lilo lotte liesel
magdalena: lena leni magda lene
manuela: manu ela
margarete margarethe margareta: grete gretel greta margot margit gretchen
maria: mia mitzi ria
marianne: nanni
martina: tina
mathilde: tilde tilda
melanie: melli mel
michaela: michi ela
monika: moni
nicole: nici nicki
patricia patrizia: patti
rebekka: becki
regina regine: gina
renate: reni
rosemarie: rosi romy
roswitha: rosi
sabine: bine
sabrina: brina
sieglinde: siggi linde
sophie sofie sophia sofia: sofi
stefanie stephanie: steffi
susanne: susi suse sanne
theresa therese theresia: resi tessa thesi
ulrike: uli ulli rike
ursula: uschi ulla ursel
valerie: vali
verena: vreni
veronika: vroni vreni
viktoria: vicky viki
waltraud waltraut: traudl traudi walli
wilhelmine: minna mina wilma
`;
