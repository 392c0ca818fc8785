/** What a tool call passes down to the requests made for it. */
export interface CallScope {
  signal?: AbortSignal;
  /** Called for each card read, with the number expected in all where that is known. */
  advance?: (total?: number) => void;
  /** The `performance.now()` at which a read stops waiting for an index. Absent where it waits to the end. */
  deadline?: number;
}
