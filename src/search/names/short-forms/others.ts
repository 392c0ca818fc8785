// See `table.ts` for the format.

export const GREEK = `
αθανάσιος: θανάσης θάνος σάκης νάσος
αλέξανδρος: αλέκος αλέξης
αναστάσιος: τάσος
αντώνιος: αντώνης
απόστολος: τόλης
βασίλειος: βασίλης
γεώργιος george: γιώργος
γρηγόριος: γρηγόρης
δημήτριος: δημήτρης μήτσος μίμης
ελευθέριος: λευτέρης
εμμανουήλ: μανώλης μάνος
ευάγγελος: βαγγέλης
ευστάθιος: στάθης
θεόδωρος: θοδωρής
ιωάννης: γιάννης
κωνσταντίνος: κώστας ντίνος κωστής
μιχαήλ: μιχάλης
νικόλαος: νίκος νικόλας
παναγιώτης: πάνος τάκης
σπυρίδων: σπύρος
στυλιανός: στέλιος
χαράλαμπος: χάρης μπάμπης

αικατερίνη: κατερίνα καίτη
αναστασία: τασία νατάσα
βασιλική: βάσω βίκυ
ειρήνη: ρένα
ελένη: λένα
ευαγγελία: βαγγελιώ λίτσα
ιωάννα: γιάννα
κωνσταντίνα: ντίνα
παναγιώτα: γιώτα
παρασκευή: βούλα εύη
`;

export const ITALIAN = `
alessandro: sandro ale
antonio: tonino totò
domenico: mimmo
francesco: franco checco
giovanni: gianni nanni
giuseppe: beppe peppe pino
luigi: gigi gino
salvatore: salvo totò
vincenzo: enzo
alessandra: sandra ale
elisabetta: betta elisa
giovanna: gianna
giuseppina: pina giusy
`;

export const POLISH = `
aleksander: olek
bartłomiej bartosz: bartek
grzegorz: grzesiek
jakub: kuba
jan: janek jasiek
jerzy: jurek
krzysztof: krzysiek
maciej: maciek
piotr: piotrek
stanisław: staszek
tomasz: tomek
wojciech: wojtek
zbigniew: zbyszek
agnieszka: aga
aleksandra: ola
barbara: basia
elżbieta: ela
joanna: asia
katarzyna: kasia
małgorzata: gosia
zofia: zosia
`;

export const PORTUGUESE_AND_FRENCH = `
antónio: tó toninho
eduardo: dudu edu
francisco: chico
josé: zé zeca
sebastião: tião
christophe: chris
dominique: dom domi
frédéric: fred
guillaume: guigui
stéphane: steph
véronique: véro
`;
