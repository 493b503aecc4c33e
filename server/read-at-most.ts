import { type AnyStream, getStreamAsBuffer, MaxBufferError } from "get-stream";
import { UserError } from "@/lib/errors";

/** A stream's bytes, or the refusal as soon as there are too many. */
export async function readAtMost(stream: AnyStream, maxBytes: number, refusal: string): Promise<Buffer> {
  return getStreamAsBuffer(stream, { maxBuffer: maxBytes }).catch((error: unknown) => {
    throw error instanceof MaxBufferError ? new UserError(refusal) : error;
  });
}
