import { EMBEDDING_SIZE } from "@/lib/vision/manifest";
import { dotProducts } from "./dot-products";

/** Cosines are first counted into bands, this many to a unit, so that only those near the top need sorting. */
const BANDS = 2048;

/**
 * The library's vectors, searched exactly. Ranks are wanted 5,000 deep, where pgvector's HNSW is neither exact nor
 * quicker than one pass over them in memory, and keeping that index would slow every import.
 */
export class VectorList<Item extends { id: string }> {
  readonly items: Item[] = [];
  #rows = new Map<string, number>();
  #vectors = new Float32Array(0);
  #deletions = 0;

  /** Its id must be new. */
  add(item: Item, vector: Float32Array): void {
    const row = this.items.push(item) - 1;
    this.#rows.set(item.id, row);
    if (row * EMBEDDING_SIZE === this.#vectors.length) this.#grow();
    let squares = 0;
    for (let at = 0; at < EMBEDDING_SIZE; at++) squares += vector[at]! ** 2;
    const scale = 1 / Math.sqrt(squares);
    for (let at = 0; at < EMBEDDING_SIZE; at++) this.#vectors[row * EMBEDDING_SIZE + at] = vector[at]! * scale;
  }

  /** Returns the item that had this id, if any. */
  delete(id: string): Item | undefined {
    const row = this.#rows.get(id);
    if (row === undefined) return undefined;
    const [item, last] = [this.items[row], this.items.length - 1];
    this.#vectors.copyWithin(row * EMBEDDING_SIZE, last * EMBEDDING_SIZE, (last + 1) * EMBEDDING_SIZE);
    this.items[row] = this.items[last]!;
    this.#rows.set(this.items.pop()!.id, row).delete(id);
    this.#deletions++;
    return item;
  }

  /** The `count` items with the largest cosine to `query`, largest first, and by id where they tie. */
  async nearest(query: number[], count: number, excluded: string[]): Promise<Item[]> {
    const [{ items }, deletions] = [this, this.#deletions];
    const length = Math.hypot(...query) || 1;
    const unit = Float32Array.from(query, (value) => value / length);
    const cosines = await dotProducts(this.#vectors.subarray(0, items.length * EMBEDDING_SIZE), unit);
    // A deletion moves rows, where an addition does not.
    if (deletions !== this.#deletions) return this.nearest(query, count, excluded);
    for (const id of excluded) if (this.#rows.has(id)) cosines[this.#rows.get(id)!] = -Infinity;
    return rowsNearTop(cosines, count)
      .map((row) => ({ cosine: cosines[row]!, item: items[row]! }))
      .sort((a, b) => b.cosine - a.cosine || (a.item.id < b.item.id ? -1 : 1))
      .slice(0, count)
      .map(({ item }) => item);
  }

  #grow(): void {
    const vectors = new Float32Array((Math.ceil(1.5 * this.items.length) + 1024) * EMBEDDING_SIZE);
    vectors.set(this.#vectors);
    this.#vectors = vectors;
  }
}

/** Includes the rows of the `count` largest cosines, and few others. */
function rowsNearTop(cosines: Float32Array, count: number): number[] {
  const sizes = new Uint32Array(2 * BANDS + 2);
  for (let row = 0; row < cosines.length; row++) if (cosines[row]! > -2) sizes[((cosines[row]! + 1) * BANDS) | 0]!++;
  let band = sizes.length;
  for (let above = 0; above < count && band > 0;) above += sizes[--band]!;
  const least = (band - 1) / BANDS - 1;
  const rows: number[] = [];
  for (let row = 0; row < cosines.length; row++) if (cosines[row]! >= least) rows.push(row);
  return rows;
}
