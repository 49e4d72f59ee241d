import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { loadCharacter } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { afterAll, expect, it, vi } from 'vitest';
import { MANNEQUIN_PATH, steps } from '../support/stage.js';
import { emptySimulation } from './game.js';
import { SAMPLE_GRAPH } from './samples/graph.js';
import { at, box } from './scene.js';
import { hasRapier } from '../support/peers.js';

const read = (name, version) =>
  gunzipSync(readFileSync(new URL(`samples/${name}-v${version}.bin.gz`, import.meta.url)));
const VERSIONS = [1, 2];
// Of assets with one name, a restore takes the newest, and other files of tests leave odd mannequins loaded.
const character = await loadMannequin();
// Version 1 was saved with it under its file's name, which is what finds it once its clips have changed.
const underFileName = await loadCharacter(MANNEQUIN_PATH);
afterAll(() => underFileName.dispose());

function expectMidRoll({ animator }) {
  const wave = animator.playing.find(({ clip }) => clip.name === 'Wave');
  expect([animator.isPlaying('Roll'), wave.influence]).toEqual([true, expect.closeTo(0.25, 1)]);
}

it.skipIf(hasRapier(21)).each(VERSIONS)(
  "refuses a version %i snapshot by its Rapier's name",
  async (version) => {
    const sim = await emptySimulation();
    expect(() => sim.restore(read('simulation', version))).toThrow(
      /taken with Rapier 0\.21\.0, .* Install 0\.21\.0/,
    );
    expect([sim.tick, sim.world.size]).toEqual([0, 0]);
  },
);

it.runIf(hasRapier(21)).each(VERSIONS)(
  'opens a version %i snapshot, and goes on from it',
  async (version) => {
    const sim = await emptySimulation();
    const jumped = vi.fn();
    sim.on('jumped', ({ entity, speed }) => jumped(sim.idOf(entity), speed));
    sim.restore(read('simulation', version));
    const [roller, faller, walker, jumper] = [1, 2, 3, 4].map((id) => sim.entityOf(id));
    expect([sim.tick, faller.ragdoll.state, faller.tint.getHex()]).toEqual([30, 'fallen', 0xff0000]);
    expectMidRoll(roller);

    steps(sim, 12);
    // The top of a jump at 6 m/s, under a gravity of 30.
    expect([jumper.transform.position.y, jumped.mock.calls]).toEqual([expect.closeTo(0.6, 1), [[4, 6]]]);
    steps(sim, 108);
    expect(roller.transform.position.distanceTo(at(1, 0, 4))).toBeLessThan(0.05);
    expect(walker.transform.position.z).toBeCloseTo(4.9, 0);
    expect(faller.ragdoll.limb('head').body.translation().y).toBeCloseTo(0.2, 0);
    expect(faller.ragdoll.getUp()).toBe(true);
    steps(sim, 150);
    expect(faller.ragdoll.state).toBe('standing');
  },
);

it.each(VERSIONS)('opens a version %i state of one character, and goes on from it', async (version) => {
  const sim = await emptySimulation();
  sim.addLevel(box([40, 1, 40], [0, -0.5, 0]));
  const hero = sim.spawn({ character, graph: SAMPLE_GRAPH, position: at(9, 0, 9) });
  sim.restoreCharacter(hero, read('character', version));
  expectMidRoll(hero);
  steps(sim, 120);
  expect(hero.transform.position.distanceTo(at(1, 0, 4))).toBeLessThan(0.05);
});
