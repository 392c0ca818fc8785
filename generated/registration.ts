// Generated from tools.yaml and codegen/ by `npm run generate`. Do not edit.
import { type Binding, readTool, writeTool } from '../src/tools/handler/binding.ts';
import { listAddressBooks } from '../src/tools/list-address-books.ts';
import { getServerInfo } from '../src/tools/get-server-info.ts';
import { listContacts } from '../src/tools/list-contacts.ts';
import { searchContacts } from '../src/tools/search-contacts.ts';
import { getContact } from '../src/tools/get-contact.ts';
import { getContactPhoto } from '../src/tools/get-contact-photo.ts';
import { exportContacts } from '../src/tools/export-contacts.ts';
import { listChanges } from '../src/tools/list-changes.ts';
import { listGroups } from '../src/tools/list-groups.ts';
import { getGroup } from '../src/tools/get-group.ts';
import { createContact } from '../src/tools/create-contact.ts';
import { updateContact } from '../src/tools/update-contact.ts';
import { deleteContact } from '../src/tools/delete-contact.ts';
import { moveContact } from '../src/tools/move-contact.ts';
import { createGroup } from '../src/tools/create-group.ts';
import { updateGroup } from '../src/tools/update-group.ts';
import { deleteGroup } from '../src/tools/delete-group.ts';
import * as schemas from './arguments.ts';
import type * as types from './handlers.ts';
import type { ToolName } from './tools.ts';

export const BINDINGS: Record<ToolName, Binding> = {
  list_address_books: readTool(schemas.listAddressBooks, listAddressBooks satisfies types.ListAddressBooks),
  get_server_info: readTool(schemas.getServerInfo, getServerInfo satisfies types.GetServerInfo),
  list_contacts: readTool(schemas.listContacts, listContacts satisfies types.ListContacts),
  search_contacts: readTool(schemas.searchContacts, searchContacts satisfies types.SearchContacts),
  get_contact: readTool(schemas.getContact, getContact satisfies types.GetContact),
  get_contact_photo: readTool(schemas.getContactPhoto, getContactPhoto satisfies types.GetContactPhoto),
  export_contacts: readTool(schemas.exportContacts, exportContacts satisfies types.ExportContacts),
  list_changes: readTool(schemas.listChanges, listChanges satisfies types.ListChanges),
  list_groups: readTool(schemas.listGroups, listGroups satisfies types.ListGroups),
  get_group: readTool(schemas.getGroup, getGroup satisfies types.GetGroup),
  create_contact: writeTool(schemas.createContact, createContact satisfies types.CreateContact),
  update_contact: writeTool(schemas.updateContact, updateContact satisfies types.UpdateContact),
  delete_contact: writeTool(schemas.deleteContact, deleteContact satisfies types.DeleteContact),
  move_contact: writeTool(schemas.moveContact, moveContact satisfies types.MoveContact),
  create_group: writeTool(schemas.createGroup, createGroup satisfies types.CreateGroup),
  update_group: writeTool(schemas.updateGroup, updateGroup satisfies types.UpdateGroup),
  delete_group: writeTool(schemas.deleteGroup, deleteGroup satisfies types.DeleteGroup),
};
