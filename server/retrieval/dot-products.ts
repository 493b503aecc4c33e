import { readFile } from "node:fs/promises";
import { packagePath } from "@/server/package-path";
import { loadOnnx } from "@/server/vision/node-runtime";

type Multiply = (vectors: Float32Array, query: Float32Array) => Promise<Float32Array>;

/** Below this, a plain loop takes less time than a command would spend loading the runtime. */
export const ROWS_WORTH_THE_RUNTIME = 20_000;

let withRuntime: Promise<Multiply> | undefined;

/** The runtime uses the processor's vector instructions, which JavaScript cannot. */
async function openRuntime(): Promise<Multiply> {
  const { InferenceSession, Tensor } = await loadOnnx();
  const model = await readFile(packagePath("public", "models", "products.onnx"));
  const session = await InferenceSession.create(model, { intraOpNumThreads: 1 });
  return async (vectors, query) => {
    const { products } = await session.run({
      vectors: new Tensor("float32", vectors, [vectors.length / query.length, query.length]),
      query: new Tensor("float32", query, [query.length, 1]),
    });
    return products!.data as Float32Array;
  };
}

/** The product of `query` with each row of `vectors`. */
export const dotProducts: Multiply = async (vectors, query) => {
  const rows = vectors.length / query.length;
  if (rows >= ROWS_WORTH_THE_RUNTIME) return (await (withRuntime ??= openRuntime()))(vectors, query);
  const products = new Float32Array(rows);
  for (let row = 0, at = 0; row < rows; row++) {
    let sum = 0;
    for (let k = 0; k < query.length; k++) sum += vectors[at++]! * query[k]!;
    products[row] = sum;
  }
  return products;
};
