import type { Connection } from '../config/connection.ts';
import type { Settings } from '../config/settings.ts';
import { exportCards as run } from './export/export.ts';

export function exportCards(connection: Connection, settings: Settings, book?: string): Promise<number> {
  return run({ connection, settings }, { book });
}
