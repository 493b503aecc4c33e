import { readFile } from "node:fs/promises";
import path from "node:path";
import type * as Onnx from "onnxruntime-web";
import type { Runtime } from "@/lib/vision/runtime";
import { packagePath } from "@/server/package-path";

/** The native runtime is several times faster, but is an optional package that not every platform has. */
export async function loadOnnx(): Promise<Pick<typeof Onnx, "InferenceSession" | "Tensor">> {
  // The native runtime reports its use to its makers unless told not to.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return import("onnxruntime-node").catch(() => import("onnxruntime-web"));
}

export async function nodeRuntime(retrieverFolder: string): Promise<Runtime> {
  const { InferenceSession, Tensor } = await loadOnnx();
  // Threads that spin between films would take the core that decodes the next one.
  const options = { logSeverityLevel: 3, extra: { session: { intra_op: { allow_spinning: "0" } } } } as const;
  const files = {
    router: packagePath("public", "models", "router.onnx"),
    film: path.join(retrieverFolder, "film.onnx"),
    text: path.join(retrieverFolder, "text.onnx"),
  };
  return { Tensor, open: async (name) => InferenceSession.create(await readFile(files[name]), options) };
}
