/** One change to this computer. All are shown before the first is made. */
export interface Step {
  preview: string;
  /** Makes the change, and says what it did. */
  run(): Promise<string>;
}
