import { POOL } from "@/lib/retrieval/pool";
import type { Profile } from "@/lib/retrieval/profiles";

export interface Group {
  profile: Profile;
  members: Set<string>;
  /** The first members by id, as many as a pool can take. Forgotten when they change. */
  first?: string[];
}

/** The library's reports grouped by what they assert, kept so that tens of thousands of groups are weighed quickly. */
export class ProfileList {
  groupOf = new Map<string, Group>();
  #byKey = new Map<string, Group>();
  #groups: Group[] = [];
  #variables = new Map<string, number>();
  /** Each group's variables, one group after another, and where each group ends. */
  #cells: number[] = [];
  #ends: number[] = [];

  set(id: string, profile: Profile): void {
    this.delete(id);
    const key = profile.toSorted().join("\0");
    const group = this.#byKey.get(key) ?? this.#addGroup(key, profile);
    group.members.add(id);
    group.first = undefined;
    this.groupOf.set(id, group);
  }

  delete(id: string): void {
    const group = this.groupOf.get(id);
    if (!group) return;
    group.members.delete(id);
    group.first = undefined;
    this.groupOf.delete(id);
  }

  /** Every profile that `chooseProfiles` could choose under these weights, with its first members, in their order. */
  shortlist(weightOf: (variable: string) => number): Map<Profile, string[]> {
    const [groups, cells, ends] = [this.#groups, this.#cells, this.#ends];
    const weights = Float64Array.from(this.#variables.keys(), weightOf);
    const fits = new Float64Array(groups.length);
    const best = largest(POOL.best);
    const bestWith = Array.from(weights, () => largest(POOL.perVariable));
    for (let place = 0, start = 0; place < groups.length; start = ends[place++]!) {
      let fit = 0;
      for (let at = start; at < ends[place]!; at++) fit += weights[cells[at]!]!;
      fits[place] = fit;
      if (fit > best[0]! && groups[place]!.members.size > 0) admit(best, fit);
      for (let at = start; at < ends[place]!; at++) {
        if (fit > bestWith[cells[at]!]![0]! && groups[place]!.members.size > 0) admit(bestWith[cells[at]!]!, fit);
      }
    }

    const bars = Float64Array.from(bestWith, (kept) => kept[0]!);
    const listed: [Profile, string[]][] = [];
    for (let place = 0, start = 0; place < groups.length; start = ends[place++]!) {
      let wanted = fits[place]! >= best[0]! || start === ends[place];
      for (let at = start; !wanted && at < ends[place]!; at++) wanted = fits[place]! >= bars[cells[at]!]!;
      if (!wanted || groups[place]!.members.size === 0) continue;
      const group = groups[place]!;
      listed.push([group.profile, (group.first ??= [...group.members].sort().slice(0, POOL.ofLeading))]);
    }
    return new Map(listed.sort(([, a], [, b]) => (a[0]! < b[0]! ? -1 : 1)));
  }

  #addGroup(key: string, profile: Profile): Group {
    const group = { profile, members: new Set<string>() };
    this.#byKey.set(key, group);
    this.#groups.push(group);
    for (const variable of profile) {
      if (!this.#variables.has(variable)) this.#variables.set(variable, this.#variables.size);
      this.#cells.push(this.#variables.get(variable)!);
    }
    this.#ends.push(this.#cells.length);
    return group;
  }
}

/** Holds the `count` largest values that were admitted, smallest first. */
const largest = (count: number): Float64Array => new Float64Array(count).fill(-Infinity);

function admit(kept: Float64Array, value: number): void {
  let at = 1;
  for (; at < kept.length && kept[at]! < value; at++) kept[at - 1] = kept[at]!;
  kept[at - 1] = value;
}
