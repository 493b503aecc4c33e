import type { Row } from "./timing";

export interface Result extends Row {
  suite: string;
  /** The peer's figure over ours. */
  ratio?: number;
  /** Undefined for a row without a target. */
  verdict?: "met" | "missed" | "not measured";
}

/** A row meets its targets only if every one of them was measured. */
export function judge(suite: string, row: Row): Result {
  const { ours, atMost, beside } = row;
  if ("absent" in ours) return { suite, ...row, verdict: "not measured" };
  const ratio = beside && "value" in beside.figure ? beside.figure.value / ours.value : undefined;
  const result = { suite, ...row, ratio };
  const wanted = beside?.timesFaster;
  if (ours.value > (atMost ?? Infinity) || (ratio ?? Infinity) < (wanted ?? 0)) return { ...result, verdict: "missed" };
  if (wanted !== undefined && ratio === undefined) return { ...result, verdict: "not measured" };
  return { ...result, verdict: atMost === undefined && wanted === undefined ? undefined : "met" };
}
