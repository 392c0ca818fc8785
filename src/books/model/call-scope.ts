/** A call's hold on the work done for it. */
export interface CallScope {
  signal?: AbortSignal;
  /** Told of each card read. */
  advance?: () => void;
}
