/** Numbers, joined into sets (union-find). */
export class Partition {
  readonly #parents = new Map<number, number>();

  /** The least number of the set. */
  first(member: number): number {
    let root = member;
    for (let parent; (parent = this.#parents.get(root)) !== undefined;) root = parent;
    if (root !== member) this.#parents.set(member, root);
    return root;
  }

  join(a: number, b: number): void {
    const [rootA, rootB] = [this.first(a), this.first(b)];
    if (rootA !== rootB) this.#parents.set(Math.max(rootA, rootB), Math.min(rootA, rootB));
  }
}
