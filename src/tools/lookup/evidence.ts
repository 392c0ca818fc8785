import type { Evidence } from '../../untrusted/signals/detect.ts';
import type { Contact } from '../../vcard/fields/model.ts';

function textsIn(value: unknown, texts: string[] = []): string[] {
  if (typeof value === 'string') texts.push(value);
  else if (typeof value === 'object' && value !== null)
    for (const inner of Object.values(value)) textsIn(inner, texts);
  return texts;
}

/** What a contact's signals are found in: all its fields, and any further texts that its record shows. */
export function evidenceOf(contact: Contact, further: readonly string[] = []): Evidence {
  const { name, name_parts, maiden_name, nicknames, other_jobs, emails } = contact;
  return {
    names: textsIn([
      name,
      name_parts,
      maiden_name,
      nicknames,
      [contact, ...other_jobs].map(({ organization, department }) => [organization, department]),
      emails.map(({ value }) => value),
    ]),
    texts: [...new Set([...textsIn(contact), ...further])],
  };
}
