/** One change to this computer. All are shown before the first is made. */
export interface Step {
  preview: string;
  /** Shown while the step runs, if it can take a while. */
  waitsFor?: string;
  /** Makes the change, and says what it did. */
  run(): Promise<string>;
}
