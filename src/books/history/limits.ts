export const MAX_HISTORY_WRITES = 500;
export const MAX_HISTORY_BYTES = 64 * 1024 * 1024;
export const HISTORY_DAYS = 30;
