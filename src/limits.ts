const MB = 1024 * 1024;

export const MAX_CARD_BYTES = 10 * MB;
export const MAX_PHOTO_BYTES = 2 * MB;
export const MAX_RAW_VCARD_BYTES = MB;
/** Far above what any tool takes, so that an oversized argument still gets its own refusal. */
export const MAX_REQUEST_BYTES = 100 * MB;
export const MAX_INDEXED_CARDS = 100_000;
export const MAX_BOOKS = 256;
export const MAX_XML_DEPTH = 32;
export const MAX_STALL_MS = 30_000;
/** A command's wait for a book's sync token. Radicale takes a second for each 1,000 cards to work out its first. */
export const MAX_TOKEN_WAIT_MS = 5 * 60_000;
export const MAX_COMMAND_MS = 30_000;
export const MAX_CARD_NAME_BYTES = 384;
/** Leaves a second to give the answer within 20. */
export const MAX_INDEX_WAIT_MS = 19_000;
export const APPROVAL_MS = 5 * 60_000;
/** How long a call waits for an answer on the review page. Hosts give up after a minute. */
export const PAGE_ANSWER_MS = 45_000;
export const MAX_WAITING_CHANGES = 500;
export const PAGE_LOAD_MS = 20_000;
/** How long the review page's server outlasts its last tab, so that a reload finds it. */
export const PAGE_RELOAD_MS = 3000;
export const MAX_HISTORY_WRITES = 500;
export const MAX_HISTORY_BYTES = 64 * MB;
export const HISTORY_DAYS = 30;
