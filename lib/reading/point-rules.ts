/** The most false alarms, and the most cases that may be denied. */
const MOST = { falseAlarms: 0.1, denied: 0.1 };
const RISK_OF_DENYING_MORE = 0.05;

const ascending = (values: readonly number[]): Float64Array => Float64Array.from(values).sort();

export const roundedPoint = (value: number): number => Number(value.toPrecision(3));

/** The lowest rule-in point that these held-out films without the finding allow. */
export function alarmPoint(without: readonly number[]): number {
  return ascending(without)[Math.ceil((1 - MOST.falseAlarms) * without.length)] ?? 0;
}

/**
 * The highest rule-out point that these held-out cases allow: a distribution-free tolerance limit, or with too few for
 * one, the lowest case. A point is too high when fewer cases than its rank lie in the lowest tenth of all cases, and
 * that count is binomial.
 */
export function denialPoint(cases: readonly number[]): number {
  let logChance = cases.length * Math.log(1 - MOST.denied);
  let [below, risk] = [0, Math.exp(logChance)];
  while (below + 1 < cases.length) {
    logChance += Math.log((((cases.length - below) / (below + 1)) * MOST.denied) / (1 - MOST.denied));
    risk += Math.exp(logChance);
    if (risk > RISK_OF_DENYING_MORE) break;
    below++;
  }
  return ascending(cases)[below]!;
}
