export const PERSONAL = `
VERSION:3.0
UID:6513270e-269e-4d37-b2a7-4de452e6b438
FN:Jürgen Müller
N:Müller;Jürgen;;;
TEL;TYPE=CELL,PREF:+49 171 3920042
TEL;TYPE=HOME:+49 30 23125118
EMAIL;TYPE=HOME:juergen.mueller@example.org
ADR;TYPE=HOME:;;Beispielstraße 12;Berlin;;10115;Germany
BDAY:1978-03-14
CATEGORIES:Friends,Climbing
NOTE:Has our spare key.\\nVegetarian\\, no mushrooms.
PHOTO;ENCODING=b;TYPE=PNG:iVBORw0KGgoAAAANSUhEUgAAADAAAAAwCAMAAABg3Am1AAAA
 CVBMVEXW6vjgrIIkcaMDg98YAAAAXElEQVR42u3TMQrAIBAFUf/c/9AJ2KQQccRADE69r9HdU
 k5/Knduumbnx0TiRCKFBYkUB0y96/qf1rvkt9Xfg7+478UjOT5AaCTHewScACfACZDCApDidQ
 BSbA0uiwAE+znzJWcAAAAASUVORK5CYII=

VERSION:3.0
UID:d23f0824-128b-4f33-8c5c-7fd0a6a3a450
FN:Amara Okafor
N:Okafor;Amara;;;
NICKNAME:Ama
TEL;TYPE=CELL:+44 7700 900123
item1.TEL:+44 20 7946 0321
item1.X-ABLabel:Studio
item2.EMAIL;TYPE=INTERNET:amara@example.com
item2.X-ABLabel:_$!<Other>!$_
item3.X-ABRELATEDNAMES:Tunde Okafor
item3.X-ABLabel:_$!<Spouse>!$_
item4.X-ABDATE:2016-06-18
item4.X-ABLabel:_$!<Anniversary>!$_
URL:https://amara.example.com/
BDAY:1986-01-09
CATEGORIES:Family

VERSION:3.0
UID:9531985d-5d9d-49f8-9818-e811892f902b
FN:Tunde Okafor
N:Okafor;Tunde;;;
TEL;TYPE=CELL:+44 7700 900456
BDAY;X-APPLE-OMIT-YEAR=1604:1604-07-22
CATEGORIES:Family

VERSION:3.0
UID:36f675cc-81e7-4ef5-a8e2-5d940ed90475
FN:Ngozi Okafor
N:Okafor;Ngozi;;;
NICKNAME:Mum
TEL;TYPE=HOME:+44 113 496 0277
ADR;TYPE=HOME:;;4 Sample Row;Leeds;;LS1 1AA;United Kingdom
BDAY:1955-12-30
CATEGORIES:Family

VERSION:4.0
UID:urn:uuid:6b0d549b-6f03-475a-9600-a35a099950d8
FN:Zoé Lefèvre
N:Lefèvre;Zoé;;;
TEL;VALUE=uri;TYPE=cell:tel:+33-6-39-98-12-34
EMAIL;PREF=1:zoe.lefevre@example.net
BDAY:--0415
CATEGORIES:Friends,Book club

VERSION:3.0
UID:8d116ece-1738-47d9-bd9c-172411e20b8f
FN:José María García Núñez
N:García Núñez;José;María;;
NICKNAME:Chema
TEL;TYPE=CELL:+1 (305) 555-0142
EMAIL;TYPE=HOME:chema@example.com
BDAY:1990-05-27
CATEGORIES:Friends

VERSION:3.0
UID:90c192cf-d3ac-44af-8f21-ddb66cad4a26
FN:山田 花子
N:山田;花子;;;
X-PHONETIC-LAST-NAME:やまだ
X-PHONETIC-FIRST-NAME:はなこ
EMAIL;TYPE=HOME:hanako@example.org
BDAY:1992-08-08
CATEGORIES:Friends

VERSION:3.0
UID:a170b338-3926-4059-b28c-105d1fb17c23
FN:王小明
N:王;小明;;;
X-PHONETIC-LAST-NAME:Wang
X-PHONETIC-FIRST-NAME:Xiaoming
TEL;TYPE=CELL:+1 604 555 0168
BDAY:1988-10-01
CATEGORIES:Climbing

VERSION:4.0
UID:urn:uuid:0fd630f1-f29d-4da9-953f-48f1a09f76b5
FN:Søren Østergård
N:Østergård;Søren;;;
EMAIL;TYPE=home:soren@example.net
BDAY:19840229
CATEGORIES:Climbing

VERSION:4.0
UID:urn:uuid:0cb1e29c-658c-4a14-95e6-0af593bd04cf
FN:Łucja Wiśniewska
N:Wiśniewska;Łucja;;;
EMAIL:lucja@example.org
BDAY:--0911
CATEGORIES:Book club

VERSION:3.0
UID:8e81973e-0bec-47b0-b898-d190f9ebdacc
FN:Siobhán O'Connell
N:O'Connell;Siobhán;;;
TEL;TYPE=CELL:+44 7700 900789
EMAIL;TYPE=HOME:siobhan@example.com
BDAY:1981-11-17
CATEGORIES:Book club,Neighbours

VERSION:3.0
UID:6b4cb242-4a23-4596-a217-beaddbc496cb
FN:Ольга Смирнова
N:Смирнова;Ольга;;;
NICKNAME:Olya
EMAIL;TYPE=HOME:olga@example.net
BDAY:1975-06-03

VERSION:3.0
UID:92276658-1e27-41c0-8a6a-63ec24ede6a4
FN:Daniel Whitfield
N:Whitfield;Daniel;;;
TEL;TYPE=CELL:+1 (202) 555-0117
EMAIL;TYPE=HOME:dan.whitfield@example.com
BDAY:1983-02-12
CATEGORIES:Friends

VERSION:3.0
UID:ae97ba94-d0ed-482f-8f6d-05584ef8aa38
FN:Dan Whitfield
N:Whitfield;Dan;;;
TEL:+12025550117
EMAIL:Dan.Whitfield@example.com
NOTE:Imported from the old phone.

VERSION:3.0
UID:923a7369-94e3-4f91-9a61-dbe22e44158b
FN:Dr. Priya Raman
N:Raman;Priya;;Dr.;
ORG:Example Street Dental
TITLE:Dentist
TEL;TYPE=WORK:+44 20 7946 0958
NOTE:Check-up every March and September.

VERSION:3.0
UID:18f135d2-5f55-4203-b018-50c5a38fd547
FN:Brightwater Plumbing
N:;;;;
ORG:Brightwater Plumbing
X-ABShowAs:COMPANY
item1.TEL:+44 20 7946 0600
item1.X-ABLabel:Emergencies
URL:https://brightwater.example/

VERSION:4.0
UID:urn:uuid:907a70c3-1012-4037-b64c-e4228c38fb29
FN:Linnéa Åkesson
N:Åkesson;Linnéa;;;
TEL;VALUE=uri;TYPE=cell:tel:+46-70-174-06-35
BDAY:--1213
CATEGORIES:Neighbours

VERSION:3.0
UID:7f150524-34b9-45df-9e77-69b10f4205b4
FN:Family
N:Family;;;;
X-ADDRESSBOOKSERVER-KIND:group
X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:d23f0824-128b-4f33-8c5c-7fd0a6a3a450
X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:9531985d-5d9d-49f8-9818-e811892f902b
X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:36f675cc-81e7-4ef5-a8e2-5d940ed90475
`;
