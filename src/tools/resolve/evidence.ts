import type { Evidence } from '../../untrusted/signals/detect.ts';
import type { Contact } from '../../vcard/fields/model.ts';

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** What a contact's signals are found in: all its fields, and any further texts that its record shows. */
export function evidenceOf(contact: Contact, further: readonly string[] = []): Evidence {
  const { name, name_parts, maiden_name, nicknames, organization, department, emails } = contact;
  return {
    names: textsIn([
      name,
      name_parts,
      maiden_name,
      nicknames,
      organization,
      department,
      emails.map(({ value }) => value),
    ]),
    texts: [...new Set([...textsIn(contact), ...further])],
  };
}
