import { readFileSync } from 'node:fs';
import { uidOf, vcard } from '../support/account.ts';

export const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAIAAAAmkwkpAAAAPElEQVR4nGNgYGRiZmFlY+fg5OJm0NDU0tbR1dM3MDQyZggIDAoOCQ0Lj4iMimaoqKyqrqmtq29obGoGAMNoDElZMY2QAAAAAElFTkSuQmCC';

export function sample(file: string) {
  return readFileSync(new URL(`../cards/${file}`, import.meta.url));
}

export function vcard4(name: string, ...lines: string[]) {
  return vcard(name, ...lines).replace('VERSION:3.0', 'VERSION:4.0');
}

export function appleGroup(name: string, ...members: string[]) {
  const lines = members.map((member) => `X-ADDRESSBOOKSERVER-MEMBER:${referenceTo(member)}`);
  return vcard(name, 'X-ADDRESSBOOKSERVER-KIND:group', ...lines);
}

export function rfcGroup(name: string, ...members: string[]) {
  return vcard4(name, 'KIND:group', ...members.map((member) => `MEMBER:${referenceTo(member)}`));
}

function referenceTo(member: string) {
  return member.includes(':') ? member : `urn:uuid:${uidOf(member)}`;
}

export const DATA_PHOTO = vcard4('Kofi Ellerbeck', `PHOTO:data:image/png;base64,${PNG}`);

/** A card as Apple's Contacts writes one. */
export const RICH = vcard(
  'Henrike Saltmarsh',
  'PRODID:-//Apple Inc.//macOS 14.4//EN',
  'NICKNAME:Rike',
  'X-PHONETIC-LAST-NAME:Solt-marsh',
  'ORG:Hinge\\, Bracket and Sons;Spares',
  'TITLE:Harbour pilot',
  'item1.EMAIL;type=INTERNET;type=pref:henrike@example.org',
  'item1.X-ABLabel:Choir business',
  'EMAIL;type=INTERNET;type=WORK:pilot@example.com',
  'TEL;type=CELL;type=VOICE;type=pref:+44 7700 900137',
  'item2.TEL:+44 20 7946 0109',
  'item2.X-ABLabel:_$!<Other>!$_',
  'item3.ADR;type=HOME;type=pref:;;2 Quay Steps;Port Ellery;;PE7 0AA;United Kingdom',
  'item3.X-ABADR:gb',
  'item4.URL;type=pref:https://example.org/henrike',
  'item4.X-ABLabel:_$!<HomePage>!$_',
  'item5.X-ABRELATEDNAMES;type=pref:Bastien Oakhollow',
  'item5.X-ABLabel:_$!<Spouse>!$_',
  'item6.X-ABDATE;type=pref:2011-09-17',
  'item6.X-ABLabel:_$!<Anniversary>!$_',
  'IMPP;X-SERVICE-TYPE=Jabber;type=HOME;type=pref:xmpp:henrike@example.org',
  'X-SOCIALPROFILE;type=twitter:https://example.org/rike',
  'BDAY;X-APPLE-OMIT-YEAR=1604:1604-03-09',
  'NOTE:Sings alto\\, sails.\\nMet in Kyōto.',
  'CATEGORIES:Choir,Harbour',
  `PHOTO;ENCODING=b;TYPE=PNG:${PNG.slice(0, 48)}\r\n ${PNG.slice(48, 120)}\r\n ${PNG.slice(120)}`,
);
