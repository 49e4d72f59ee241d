// The nearest of many rows of features, found exactly. `features/matching/search/search-index.ts` lays the memory out.
//
// Rows and boxes come in groups of four, one in each lane. A group of rows has a vector for each feature, and a group of
// boxes a least and a greatest. After those comes a vector of flags, which for a box are those of any row within it.

const VECTOR: usize = 16;
const FEATURES: usize = 28;
/** Distances are checked after each run of this many features. */
const RUN: usize = 7;
const ROW_GROUP: usize = (FEATURES + 1) * VECTOR;
const BOX_GROUP: usize = (2 * FEATURES + 1) * VECTOR;

/** The query, with each feature in all four lanes. */
let query: usize = 0;
/** The addresses of the rows, and then of each level of boxes. */
let levels: usize = 0;
/** A row must have one of the first flags, one of the second, and none of the third. */
let styles: i32 = 0;
let kinds: i32 = 0;
let shunned: i32 = 0;
let best: f32 = 0;
let bestRow: i32 = -1;

/** 0 in the lanes that may be chosen, and infinity in the others. */
function startingCost(at: usize, forbidden: i32): v128 {
  const flags = v128.load(at);
  const none = i32x4.splat(0);
  const lacksStyle = i32x4.eq(v128.and(flags, i32x4.splat(styles)), none);
  const lacksKind = i32x4.eq(v128.and(flags, i32x4.splat(kinds)), none);
  const isForbidden = i32x4.ne(v128.and(flags, i32x4.splat(forbidden)), none);
  return v128.and(v128.or(v128.or(lacksStyle, lacksKind), isForbidden), f32x4.splat(Infinity));
}

function beatsBest(costs: v128): bool {
  return v128.any_true(f32x4.lt(costs, f32x4.splat(best)));
}

function addRow(costs: v128, row: usize, wanted: usize, offset: usize): v128 {
  const gap = f32x4.sub(v128.load(row + offset), v128.load(wanted + offset));
  return f32x4.add(costs, f32x4.mul(gap, gap));
}

/** Rounding keeps order, so this never passes the cost of a row within the box. */
function addBox(costs: v128, box: usize, wanted: usize, offset: usize): v128 {
  const value = v128.load(wanted + offset);
  const nearest = f32x4.pmin(f32x4.pmax(value, v128.load(box + 2 * offset)), v128.load(box + 2 * offset, 16));
  const gap = f32x4.sub(nearest, value);
  return f32x4.add(costs, f32x4.mul(gap, gap));
}

function offer(cost: f32, row: usize): void {
  if (cost >= best) return;
  best = cost;
  bestRow = i32(row);
}

function scanRows(group: usize): void {
  const start = load<usize>(levels) + group * ROW_GROUP;
  let costs = startingCost(start + FEATURES * VECTOR, shunned);
  for (let at: usize = 0; at < FEATURES * VECTOR; at += RUN * VECTOR) {
    const row = start + at;
    const wanted = query + at;
    costs = addRow(addRow(addRow(costs, row, wanted, 0), row, wanted, 16), row, wanted, 32);
    costs = addRow(addRow(addRow(costs, row, wanted, 48), row, wanted, 64), row, wanted, 80);
    costs = addRow(costs, row, wanted, 96);
    if (!beatsBest(costs)) return;
  }
  offer(f32x4.extract_lane(costs, 0), 4 * group);
  offer(f32x4.extract_lane(costs, 1), 4 * group + 1);
  offer(f32x4.extract_lane(costs, 2), 4 * group + 2);
  offer(f32x4.extract_lane(costs, 3), 4 * group + 3);
}

/** A box of the lowest level holds two groups of rows, and any other one group of boxes. */
function enter(level: usize, box: usize): void {
  if (level > 1) {
    scanBoxes(level - 1, box);
  } else {
    scanRows(2 * box);
    scanRows(2 * box + 1);
  }
}

function scanBoxes(level: usize, group: usize): void {
  const start = load<usize>(levels + 4 * level) + group * BOX_GROUP;
  // A box with a shunned row may hold others too.
  let costs = startingCost(start + 2 * FEATURES * VECTOR, 0);
  for (let at: usize = 0; at < FEATURES * VECTOR; at += RUN * VECTOR) {
    if (!beatsBest(costs)) return;
    const box = start + 2 * at;
    const wanted = query + at;
    costs = addBox(addBox(addBox(costs, box, wanted, 0), box, wanted, 16), box, wanted, 32);
    costs = addBox(addBox(addBox(costs, box, wanted, 48), box, wanted, 64), box, wanted, 80);
    costs = addBox(costs, box, wanted, 96);
  }
  if (f32x4.extract_lane(costs, 0) < best) enter(level, 4 * group);
  if (f32x4.extract_lane(costs, 1) < best) enter(level, 4 * group + 1);
  if (f32x4.extract_lane(costs, 2) < best) enter(level, 4 * group + 2);
  if (f32x4.extract_lane(costs, 3) < best) enter(level, 4 * group + 3);
}

/** Returns the first of the rows that cost least, if that is under `limit`, and else -1. */
export function search(
  queryAt: usize,
  levelsAt: usize,
  topLevel: usize,
  topGroups: usize,
  wantedStyles: i32,
  wantedKinds: i32,
  shunnedFlags: i32,
  limit: f32,
): i32 {
  query = queryAt;
  levels = levelsAt;
  styles = wantedStyles;
  kinds = wantedKinds;
  shunned = shunnedFlags;
  best = limit;
  bestRow = -1;
  for (let group: usize = 0; group < topGroups; group++) scanBoxes(topLevel, group);
  return bestRow;
}

export function bestCost(): f32 {
  return best;
}
