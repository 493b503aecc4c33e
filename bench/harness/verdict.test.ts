import { expect, test } from "vitest";
import { printTable } from "./table";
import { sample, summarise, type Row } from "./timing";
import { judge } from "./verdict";

const row = (ms: number, more: Partial<Row> = {}): Row => ({
  what: "Work",
  via: "code",
  ours: summarise([ms]),
  ...more,
});
const peer = (ms: number) => ({ name: "Peer", figure: summarise([ms]), timesFaster: 4 });
const absentPeer = { name: "Peer", figure: { absent: "Install the peer." }, timesFaster: 4 };

test("a figure is the median, with the nearest-rank 90th percentile of ten samples or more", () => {
  expect(summarise([9, 1, 5])).toMatchObject({ value: 5, p90: undefined });
  expect(summarise([10, 9, 8, 7, 6, 5, 4, 3, 2, 1])).toMatchObject({ value: 5.5, p90: 9, samples: 10 });
});

test("warm-up turns do not count", async () => {
  expect(await sample((turn) => [900, 800, 1, 2, 3][turn], { warmUps: 2, repeats: 3 })).toMatchObject({ value: 2 });
});

test.each([
  ["no target", row(10), undefined],
  ["at the limit", row(16, { atMost: 16 }), "met"],
  ["over the limit", row(16.1, { atMost: 16 }), "missed"],
  ["four times its peer", row(10, { beside: peer(40) }), "met"],
  ["within the limit, but too near its peer", row(10, { atMost: 16, beside: peer(39) }), "missed"],
  ["within the limit, with its peer absent", row(10, { atMost: 16, beside: absentPeer }), "not measured"],
  ["absent itself", row(0, { ours: { absent: "No browser." } }), "not measured"],
])("the verdict on a row: %s", (_, measured, verdict) => {
  expect(judge("suite", measured).verdict).toBe(verdict);
});

test("the table says once what is absent, and counts the verdicts", () => {
  const rows = [row(2500, { atMost: 2000 }), row(10, { beside: absentPeer }), row(0.041, { beside: absentPeer })];
  const table = printTable(rows.map((measured) => judge("suite", measured)));
  expect(table).toMatch(/Work +2\.5 s +≤ 2 s +missed/);
  expect(table).toMatch(/Work \[1\] +41 µs +4× faster +not measured +Peer: –/);
  expect(table.match(/Install the peer/g)).toHaveLength(1);
  expect(table).toContain("0 met, 1 missed, 2 not measured.");
});
