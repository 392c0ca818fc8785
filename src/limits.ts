const MB = 1024 * 1024;

export const MAX_CARD_BYTES = 10 * MB;
export const MAX_PHOTO_BYTES = 2 * MB;
export const MAX_RAW_VCARD_BYTES = MB;
export const MAX_INDEXED_CARDS = 100_000;
export const MAX_BOOKS = 256;
export const MAX_XML_DEPTH = 32;
export const MAX_STALL_MS = 30_000;
/** Radicale reads every card for its size, and without the sizes an export takes many times as long. */
export const MAX_SIZES_WAIT_MS = 5 * 60_000;
export const MAX_COMMAND_MS = 30_000;
export const MAX_CARD_NAME_BYTES = 384;
/** Leaves a second to give the answer within 20. */
export const MAX_INDEX_WAIT_MS = 19_000;
export const APPROVAL_MS = 5 * 60_000;
export const MAX_HISTORY_WRITES = 500;
export const MAX_HISTORY_BYTES = 64 * MB;
export const HISTORY_DAYS = 30;
