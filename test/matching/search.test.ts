import { matchMotion } from 'surefoot/matching';
import { MathUtils } from 'three';
import { expect, it, onTestFinished, vi } from 'vitest';
import { SearchIndex } from '../../src/features/matching/search/search-index.js';
import { scalarScan } from '../support/scalar-scan.js';
import { onFloor, sharedMannequin, steps } from '../support/stage.js';
import { sampleDatabase } from '../support/takes.js';

it.each([1, 7, 513, 2100])('finds the row that a scalar scan does, among %i', (size) => {
  MathUtils.seededRandom(size);
  const random = () => MathUtils.seededRandom() - 0.5;
  const walk = new Float32Array(28);
  const index = new SearchIndex(size, (_, features) => {
    features.set(walk.map((value, at) => (walk[at] = 0.95 * value + random())));
    return Math.floor(32 * (random() + 0.5));
  });
  const scan = scalarScan(index);
  for (let trial = 0; trial < 100; trial++) {
    const query = walk.map(() => 4 * random());
    const [styles, kinds, shunned] = [1 + (trial % 3), 4 + 4 * (trial % 2), trial % 5 < 2 ? 16 : 0];
    const row = index.search(query, styles, kinds, shunned, Infinity);
    expect(row).toBe(scan(query, styles, kinds, shunned));
    expect(index.search(query, styles, kinds, shunned, index.cost)).toBe(-1);
  }
});

it("spreads a crowd's searches over the ticks", async () => {
  const [sim, character, database] = [await onFloor(), await sharedMannequin(), await sampleDatabase()];
  for (let member = 0; member < 24; member++) {
    const walker = sim.spawn({ character, position: { x: 2 * member, y: 0, z: 0 } });
    matchMotion(sim, walker, database);
    walker.control.move.z = 1;
  }
  steps(sim, 90);
  const search = vi.spyOn(database.library.index, 'search');
  onTestFinished(() => search.mockRestore());
  const counts: number[] = [];
  // One search is two queries, for the takes and for their mirror images.
  steps(sim, 12, () => (counts.push(search.mock.calls.length / 2), search.mockClear()));
  expect(counts).toEqual(Array(12).fill(4));
});
