/** See `table.ts` for the format. */
export const ENGLISH_MEN = `
abraham: abe bram
adrian: ade
alan allan allen: al
albert: al bert bertie albie
alexander: alex alec al sandy xander lex zander sasha
alfred: al alf alfie fred freddie
algernon: algie
alistair alastair alasdair: ali al
alvin: al
andrew: andy drew
angus: gus
anthony antony: tony ant
archibald: archie
arnold: arnie
arthur: art artie
augustus august augustine: gus augie
barnaby barnabas: barney
barry: baz bazza
bartholomew: bart barry
benedict: ben benny
benjamin: ben benny benji benjy
bernard: bernie barney
bertram: bert bertie
bradley bradford: brad
brian bryan: bri
broderick: brody
calvin: cal
cameron: cam
cedric: ced
charles: charlie charley chuck chas chaz chip
chester: chet
christian: chris
christopher kristopher: chris kris kit topher
clifford clifton: cliff
clinton: clint
cornelius: neil con
curtis: curt
cyrus cyril: cy
daniel: dan danny
darren: daz
david: dave davey davy dai
dennis denis: denny den
derek derrick: del
desmond: des
dominic dominick: dom nick
donald: don donnie donny
douglas: doug dougie
duncan: dunc
ebenezer: eben
edgar: ed eddie
edmund edmond: ed eddie ned ted
edward: ed eddie eddy ted teddy ned
edwin: ed eddie
elijah elias: eli
emmanuel emanuel: manny
eric erik: rick ricky
ernest: ernie ern
eugene: gene
ezekiel: zeke
ferdinand: ferdie
fergus: fergie gus
finlay finley finnegan: finn fin
francis: frank frankie fran
franklin: frank frankie
frederick frederic fredrick: fred freddie freddy rick
gabriel: gabe
gareth gary: gaz
geoffrey jeffrey jeffery: geoff jeff
george: georgie geordie
gerald gerard: gerry jerry ged
gilbert: gil bert
gordon: gord gordie
gregory: greg gregg
harold: harry hal
harrison: harry
harvey: harv
henry: harry hank hal
herbert: herb herbie bert
howard: howie
hubert: hugh bert
humphrey: humph
isaac: ike zac
isidore: izzy
jackson: jack jax
jacob: jake jay
james: jim jimmy jimmie jamie jem
jason: jay jase
jebediah: jeb
jedediah: jed
jeremy jeremiah: jerry jez jem
jerome: jerry
john: jack johnny johnnie jon jock
jonathan jonathon: jon jonny johnny jonty
joseph: joe joey jo
joshua: josh
julian julius: jules
kenneth: ken kenny
kevin: kev
lawrence laurence: larry laurie lawrie
leonard: leo len lenny lennie
leopold: leo
lester leslie: les
lewis louis: lou louie lew
lincoln: linc
lucas: luke
malcolm: mal
marcus markus: mark marc
martin: marty
marvin: marv
matthew mathew: matt matty mat
maurice morris: mo moe maury
maximilian maxwell: max
melvin: mel
michael: mike mikey mick mickey micky
mitchell: mitch
mohammed muhammad mohamed mohammad: mo
montgomery montague: monty
mortimer morton: mort morty
nathaniel nathan: nate nat
neville: nev
nicholas nicolas: nick nicky nico nic
nigel: nige
norman: norm
oliver: ollie olly oli
oswald: oz ozzie ozzy
patrick: pat paddy rick
percival: percy
peregrine: perry
peter: pete petey
philip phillip: phil pip
quentin: quinn
randolph randall: randy
raphael: rafe raph
raymond: ray
reginald: reg reggie
richard: rich richie rick ricky dick dickie
robert: bob bobby bobbie rob robbie robby bert
roderick rodney: rod roddy
roger: rog
roland: rollie
ronald: ron ronnie ronny
rudolph: rudy
russell: russ rusty
salvatore: sal
samuel: sam sammy
sebastian: seb bastian
sidney: sid
simon: si
solomon: sol solly
spencer: spence
stanley: stan
stephen steven: steve stevie
stuart stewart: stu stew
sylvester: sly
terence terrence: terry tel
thaddeus: tad thad
theodore: theo ted teddy
thomas: tom tommy thom
timothy: tim timmy
tobias: toby
trevor: trev
tyler tyrone: ty
vernon: vern
victor: vic
vincent: vince vinny vinnie vin
wallace: wally
walter: walt wally
wesley: wes
wilfred wilfrid: wilf fred
william: bill billy billie will willy willie wills liam
woodrow: woody
zachary zachariah: zach zack zac zak
`;

export const ENGLISH_WOMEN = `
abigail: abby abbie abi gail
adelaide adeline: addie addy ada
agatha: aggie
agnes: aggie nessie
alexandra alexandria: alex alexa lexi lexie sandra sandy sasha ali
alice alicia: ali allie ally
alison allison: ali allie ally
amanda: mandy
amelia: amy millie mia
anastasia: stacy stacey ana
andrea: andie andi
angela angelina angelica: angie
ann anne anna: annie nan nancy
annabel annabelle: bella belle annie
antonia antoinette: toni
arabella: bella
ashley ashleigh: ash
barbara: barb babs barbie
beatrice beatrix: bea trixie
bernadette: bernie
bethany: beth
beverly beverley: bev
bridget brigid: bridie biddy
camilla camille: cam millie
candace candice: candy
caroline carolyn carolina: carrie carol caro caz
cassandra: cass cassie sandy
cecilia cecily: cece cissy celia
charlotte: charlie lottie
christine christina kristine kristina: chris chrissy chrissie tina kris kristy christy
clementine: clem clemmie
constance: connie
cynthia: cindy
danielle daniela: dani
deborah debra: deb debbie debby debs
delilah: lila
diana diane: di
dorothy dorothea: dot dottie dolly dora
edith: edie
eleanor elinor: ellie ella nell nellie nora
elizabeth elisabeth: liz lizzie lizzy beth betty betsy bess bessie eliza libby liza lisa elsie
emily: em emmy millie
emma: em emmy
esther: essie hettie
eugenia: genie
evelyn: evie eve
felicity: flick fliss
fiona: fi
florence: flo florrie flossie
frances francesca: fran frannie frankie fanny
gabrielle gabriella: gabby gabi
genevieve: gen ginny
georgina georgia: georgie gina
geraldine: gerry geri
gertrude: gertie trudy
gillian: gill jill
grace: gracie
gwendolyn gwendoline: gwen wendy
harriet: hattie hatty
helen helena: nell nellie lena
henrietta: hettie etta
imogen: immy
isabel isabella isabelle isobel: izzy izzie bella belle
jacqueline: jackie jacqui
jane: janie jenny
janet janice: jan
jasmine: jas jazz
jeanette: jean nettie
jennifer: jen jenny jenn jennie
jessica: jess jessie
joanna joanne: jo
josephine: jo josie
judith: judy jude
julia julie juliet: jules
katherine catherine kathryn katharine: kate katie katy kathy cathy kat cat kitty kit kay cate cath kath
kathleen cathleen: kathy cathy kate katie kath
kimberly kimberley: kim kimmy
laura lauren: laurie lori
letitia: lettie tish
lillian lilian: lily lil lilly
lorraine: lori
louise louisa: lou lulu
lucinda lucille: lucy cindy lulu
madeleine madeline madison: maddie maddy
margaret: maggie meg peggy peg marge margie madge margo maisie daisy greta
marjorie: marge margie
martha: marty mattie
mary: molly polly mamie mae
matilda: tilly tilda mattie
maureen: mo
megan meghan: meg
melanie: mel
melinda: mel mindy
melissa: mel missy lissa
michelle michele: shelly shelley
mildred millicent: millie
miranda: mandy randi
natalie natalia: nat
natasha: tasha tash nat
nicole nicola: nikki nicky nic
olivia: liv livvy livia
pamela: pam
patricia: pat patty patti patsy trish tricia trisha
penelope: penny
philippa: pippa pip
priscilla: cilla
prudence: prue pru
rachel rachael: rach rae
rebecca rebekah: becky becca bex
regina: gina
roberta: bobbie robbie
rosemary rosalind rosalie: rose rosie roz
roxanne: roxy
ruth: ruthie
samantha: sam sammy sammie
sandra: sandy
sarah sara: sally sadie
sharon: shaz
sophia sofia: sophie
stephanie: steph stevie
susan susanna susannah suzanne: sue susie suzy suzie
tabitha: tabby
tamara: tammy
theodora: thea dora teddy
theresa teresa: terry terri tess tessa tracy
tiffany: tiff
valerie: val
vanessa: nessa ness
veronica: ronnie
victoria: vicky vicki vickie tori vic
violet: vi
virginia: ginny ginger
vivian vivienne: viv
wilhelmina: billie mina minnie
winifred: winnie freda
`;
