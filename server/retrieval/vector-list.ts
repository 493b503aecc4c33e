import { EMBEDDING_SIZE } from "@/lib/vision/manifest";

/** Cosines are first counted into this many bands, so that only those near the top need sorting. */
const BANDS = 4096;

/**
 * The library's vectors, searched exactly. Ranks are wanted 5,000 deep, where pgvector's HNSW is neither exact nor
 * quicker than one pass over them in memory, and keeping that index would slow every import.
 */
export class VectorList {
  #ids: string[] = [];
  #rows = new Map<string, number>();
  #vectors = new Float32Array(0);
  #cosines = new Float64Array(0);

  set(id: string, vector: Float32Array): void {
    const row = this.#rows.get(id) ?? this.#ids.push(id) - 1;
    this.#rows.set(id, row);
    if (row === this.#cosines.length) this.#grow();
    let squares = 0;
    for (let at = 0; at < EMBEDDING_SIZE; at++) squares += vector[at]! ** 2;
    const scale = 1 / Math.sqrt(squares);
    for (let at = 0; at < EMBEDDING_SIZE; at++) this.#vectors[row * EMBEDDING_SIZE + at] = vector[at]! * scale;
  }

  delete(id: string): void {
    const row = this.#rows.get(id);
    if (row === undefined) return;
    const last = this.#ids.length - 1;
    this.#vectors.copyWithin(row * EMBEDDING_SIZE, last * EMBEDDING_SIZE, (last + 1) * EMBEDDING_SIZE);
    this.#rows.set((this.#ids[row] = this.#ids[last]!), row).delete(id);
    this.#ids.pop();
  }

  /** The `count` ids with the largest cosine to `query`, largest first, and by id where they tie. */
  nearest(query: number[], count: number, excluded: string[]): string[] {
    const [ids, cosines] = [this.#ids, this.#cosines.subarray(0, this.#ids.length)];
    const length = Math.hypot(...query) || 1;
    multiply(
      this.#vectors,
      Float64Array.from(query, (value) => value / length),
      cosines,
    );
    for (const id of excluded) if (this.#rows.has(id)) cosines[this.#rows.get(id)!] = -Infinity;
    return rowsNearTop(cosines, count)
      .sort((a, b) => cosines[b]! - cosines[a]! || (ids[a]! < ids[b]! ? -1 : 1))
      .slice(0, count)
      .map((row) => ids[row]!);
  }

  #grow(): void {
    this.#cosines = new Float64Array(Math.ceil(1.5 * this.#cosines.length) + 1024);
    const vectors = new Float32Array(this.#cosines.length * EMBEDDING_SIZE);
    vectors.set(this.#vectors);
    this.#vectors = vectors;
  }
}

function multiply(vectors: Float32Array, query: Float64Array, products: Float64Array): void {
  for (let row = 0, at = 0; row < products.length; row++) {
    let sum = 0;
    for (let k = 0; k < EMBEDDING_SIZE; k += 8, at += 8) {
      sum +=
        vectors[at]! * query[k]! +
        vectors[at + 1]! * query[k + 1]! +
        (vectors[at + 2]! * query[k + 2]! + vectors[at + 3]! * query[k + 3]!) +
        (vectors[at + 4]! * query[k + 4]! +
          vectors[at + 5]! * query[k + 5]! +
          (vectors[at + 6]! * query[k + 6]! + vectors[at + 7]! * query[k + 7]!));
    }
    products[row] = sum;
  }
}

/** Includes the rows of the `count` largest cosines, and few others. */
function rowsNearTop(cosines: Float64Array, count: number): number[] {
  const bandOf = (cosine: number): number => Math.floor((cosine + 1) * (BANDS / 2)) + 1;
  const sizes = new Uint32Array(BANDS + 2);
  for (let row = 0; row < cosines.length; row++) if (cosines[row]! > -2) sizes[bandOf(cosines[row]!)]!++;
  let lowest = sizes.length;
  for (let above = 0; above < count && lowest > 0;) above += sizes[--lowest]!;
  const rows: number[] = [];
  for (let row = 0; row < cosines.length; row++) if (bandOf(cosines[row]!) >= lowest) rows.push(row);
  return rows;
}
