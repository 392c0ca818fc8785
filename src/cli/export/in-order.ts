/**
 * Maps items side by side, and yields the results in order. `shareOf` says how much of the room for unfinished
 * and waiting results an item takes, from 0 to 1, so a slow consumer holds the work back.
 */
export async function* mapInOrder<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  shareOf: (item: Item) => number,
  map: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: { share: number; result: Promise<Result> }[] = [];
  const taken = (): number => started.reduce((sum, { share }) => sum + share, 0);
  for await (const item of items) {
    const share = shareOf(item);
    for (let oldest; taken() + share > 1 && (oldest = started.shift());) yield oldest.result;
    const result = map(item);
    // A failure is thrown when its turn comes, and must not count as unhandled before.
    result.catch(() => {});
    started.push({ share, result });
  }
  for (const { result } of started) yield result;
}
