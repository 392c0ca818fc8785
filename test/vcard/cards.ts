import { readdirSync, readFileSync } from 'node:fs';
import { cardBytes, parseCard, type Card } from '../../src/vcard/syntax/card.ts';
import { editContact } from '../../src/vcard/edit/contact.ts';
import type { ContactEdit, Stamp } from '../../src/vcard/fields/model.ts';
import type { ValueComparer } from '../../src/vcard/edit/matching.ts';
import { readContact } from '../../src/vcard/read/contact.ts';
import { isFailure } from '../../src/messages/failure.ts';

const CASES = new URL('../cards/', import.meta.url);

export const NOW = new Date('2026-01-02T03:04:05.678Z');
export const REV = 'REV:20260102T030405Z';
export const STAMP: Stamp = { uid: 'new-uid', now: NOW, version: '3.0' };

export const COMPARER: ValueComparer = {
  display(text, multiline) {
    const visible = text.normalize().replaceAll('\u200b', '');
    return multiline ? visible : visible.replaceAll('\n', ' ');
  },
  categoryKey: (name) => name.trim().toLowerCase(),
  samePhone(a, b) {
    const [first, second] = [a, b].map((number) => number.replace(/\D/g, '').slice(-9));
    return first !== '' && first === second;
  },
};

export function caseNames() {
  return readdirSync(CASES).filter((name) => name.endsWith('.vcf') && name !== 'sogo-list.vcf');
}

export function caseBytes(name: string) {
  return readFileSync(new URL(name, CASES));
}

export function parsed(source: string | Uint8Array) {
  const card = parseCard(Buffer.from(source));
  if (!card) throw new Error('not a card');
  return card;
}

export function source(version: string, ...lines: string[]) {
  return ['BEGIN:VCARD', `VERSION:${version}`, ...lines, 'END:VCARD', ''].join('\r\n');
}

export const v2 = (...lines: string[]) => parsed(source('2.1', ...lines));
export const v3 = (...lines: string[]) => parsed(source('3.0', ...lines));
export const v4 = (...lines: string[]) => parsed(source('4.0', ...lines));

/** The contact as another reader of the card's bytes finds it. */
export function reread(card: Card) {
  return readContact(parsed(cardBytes(card)));
}

/** The unfolded lines between VERSION and END, without the REV that an edit writes. */
export function body(card: Card) {
  const rows = cardBytes(card).toString().replaceAll('\r\n ', '').split('\r\n');
  return rows.slice(2, -2).filter((row) => row !== REV);
}

export function edit(card: Card, change: ContactEdit) {
  return editContact(card, change, COMPARER, NOW);
}

export function edited(card: Card, change: ContactEdit) {
  return body(edit(card, change).card);
}

export function refusal(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (isFailure(error, 'bad_argument')) return error.message;
    throw error;
  }
  throw new Error('not refused');
}
