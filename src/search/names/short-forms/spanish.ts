/** See `table.ts` for the format. */
export const SPANISH = `
adolfo: fito
agustín: agus tino
alberto: beto berto
alejandro: ale álex jandro jano
alfonso: poncho fonsi
alfredo: fredo fredy
anastasio: tacho
antonio: toño toni tony
aurelio: yeyo
bartolomé: bartolo
benjamín: benja
bernardo: berni
carlos: carlitos charly
cristóbal: cris tobal
daniel: dani
domingo: mingo
eduardo: lalo edu
emilio: milo
enrique: quique kike
ernesto: neto
federico: fede quico
felipe: pipe
fernando: nando fer fercho
francisco: paco pancho curro fran quico kiko paquito cisco
gabriel: gabo gabi
gerardo: gera lalo
gilberto: beto gil
gonzalo: gonza chalo
gregorio: goyo
guillermo: memo guille
gustavo: tavo gus
humberto: beto
ignacio: nacho iñaki
isidro: chidro
jaime: jaimito
javier: javi xavi
jesús: chucho chuy chus suso
joaquín: quino ximo quim
jorge: coque
josé: pepe pepito chepe
josé-luis: joselu
josé-manuel: josema
josé-maría: chema josemari
juan: juanito juancho
juan-carlos: juanca
juan-francisco: juanfran
juan-josé: juanjo
juan-manuel: juanma
juan-pablo: juampa
leonardo: leo
leopoldo: polo
lorenzo: lencho
luis: lucho güicho luisito
luis-miguel: luismi
manuel: manolo manu lolo
mauricio: mau
maximiliano: maxi max
miguel: migue miguelito
moisés: moi
nicolás: nico
pablo: pablito
patricio: pato
pedro: perico pedrito
rafael: rafa
ramón: moncho
ricardo: richi ricky
roberto: beto berto tito
rodolfo: fito rudy
rodrigo: rodri
salvador: chava salva
santiago: santi yago chago
sebastián: sebas seba
sergio: checo
teodoro: teo
tomás: tomi
vicente: chente vicen

adriana: adri
alejandra: ale álex sandra
alicia: licha ali
ana: anita
antonia: toña toñi
asunción: asun chon
beatriz: bea
carmen: menchu carmina carmencita carmela mamen maricarmen
carolina: caro
catalina: cata lina
cecilia: ceci
concepción: concha conchita conchi
consuelo: chelo
cristina: cris tina
daniela: dani
dolores: lola lolita loli
elena: nena
encarnación: encarna encarni
esperanza: espe pera
fernanda: fer nanda
francisca: paca paqui paquita pancha
gabriela: gaby gabi
graciela: chela
guadalupe: lupe lupita
inmaculada: inma
isabel: isa chabela chabeli
josefa josefina: pepa pepita fina
juana: juanita juani
leticia: leti lety
lourdes: lulú
lucía: luci
magdalena: magda malena
manuela: manoli manu
margarita: marga rita
maría: mari maruja
maría-fernanda: mafer
maría-isabel: maribel
maría-josé: majo marijose
maría-luisa: marisa
maría-soledad: marisol
maría-teresa: maite mayte
mercedes: merche meche
milagros: mila
montserrat: montse
natalia: nati
patricia: patri paty
pilar: pili
purificación: puri
remedios: reme
rocío: chío
rosa: rosita
rosario: charo chayo
socorro: coco
sofía: sofi
soledad: sole
susana: susi
teresa: tere teresita
valentina: vale
verónica: vero
victoria: vicky toya
virginia: virgi
yolanda: yoli
`;
