// Generated from tools.yaml and codegen/ by `npm run generate`. Do not edit.
import { describe, expect, it } from 'vitest';
import { listedTools } from '../test/support/client.ts';
import { TOOLS } from './tools.ts';

const ALL = TOOLS.map(({ name }) => name);

describe('list_address_books', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'list_address_books' })).toEqual(['list_address_books']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'list_address_books' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['list_address_books']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('list_address_books');
  });

  it('is essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).toContain('list_address_books');
  });
});

describe('get_server_info', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'get_server_info' })).toEqual(['get_server_info']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'get_server_info' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['get_server_info']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('get_server_info');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('get_server_info');
  });
});

describe('list_contacts', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'list_contacts' })).toEqual(['list_contacts']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'list_contacts' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['list_contacts']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('list_contacts');
  });

  it('is essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).toContain('list_contacts');
  });
});

describe('search_contacts', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'search_contacts' })).toEqual(['search_contacts']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'search_contacts' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['search_contacts']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('search_contacts');
  });

  it('is essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).toContain('search_contacts');
  });
});

describe('get_contact', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'get_contact' })).toEqual(['get_contact']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'get_contact' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['get_contact']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('get_contact');
  });

  it('is essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).toContain('get_contact');
  });
});

describe('get_contact_photo', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'get_contact_photo' })).toEqual(['get_contact_photo']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'get_contact_photo' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['get_contact_photo']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('get_contact_photo');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('get_contact_photo');
  });
});

describe('export_contacts', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'export_contacts' })).toEqual(['export_contacts']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'export_contacts' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['export_contacts']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('export_contacts');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('export_contacts');
  });
});

describe('list_changes', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'list_changes' })).toEqual(['list_changes']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'list_changes' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['list_changes']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('list_changes');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('list_changes');
  });
});

describe('list_groups', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'list_groups' })).toEqual(['list_groups']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'list_groups' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['list_groups']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('list_groups');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('list_groups');
  });
});

describe('get_group', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'get_group' })).toEqual(['get_group']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'get_group' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['get_group']);
  });

  it('is present under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).toContain('get_group');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('get_group');
  });
});

describe('create_contact', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'create_contact' })).toEqual(['create_contact']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'create_contact' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['create_contact']);
  });

  it('is absent under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).not.toContain('create_contact');
  });

  it('is essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).toContain('create_contact');
  });
});

describe('update_contact', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'update_contact' })).toEqual(['update_contact']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'update_contact' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['update_contact']);
  });

  it('is absent under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).not.toContain('update_contact');
  });

  it('is essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).toContain('update_contact');
  });
});

describe('delete_contact', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'delete_contact' })).toEqual(['delete_contact']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'delete_contact' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['delete_contact']);
  });

  it('is absent under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).not.toContain('delete_contact');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('delete_contact');
  });
});

describe('move_contact', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'move_contact' })).toEqual(['move_contact']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'move_contact' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['move_contact']);
  });

  it('is absent under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).not.toContain('move_contact');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('move_contact');
  });
});

describe('create_group', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'create_group' })).toEqual(['create_group']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'create_group' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['create_group']);
  });

  it('is absent under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).not.toContain('create_group');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('create_group');
  });
});

describe('update_group', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'update_group' })).toEqual(['update_group']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'update_group' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['update_group']);
  });

  it('is absent under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).not.toContain('update_group');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('update_group');
  });
});

describe('delete_group', () => {
  it('is the only tool when allowed alone', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'delete_group' })).toEqual(['delete_group']);
  });

  it('is the only tool missing when denied', async () => {
    const listed = await listedTools({ CARDDAV_DENY_TOOLS: 'delete_group' });
    expect(ALL.filter((name) => !listed.includes(name))).toEqual(['delete_group']);
  });

  it('is absent under read-only', async () => {
    expect(await listedTools({ CARDDAV_READ_ONLY: 'true' })).not.toContain('delete_group');
  });

  it('is not essential', async () => {
    expect(await listedTools({ CARDDAV_ALLOW_TOOLS: 'essential' })).not.toContain('delete_group');
  });
});
