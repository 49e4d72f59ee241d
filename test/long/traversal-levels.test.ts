import { traversals, traverse } from 'surefoot/traversal';
import { Box3 } from 'three';
import { describe, expect, it } from 'vitest';
import { heading, simulate, vector } from '../support/arena.js';
import { judge, LEVELS, loadLevel } from '../support/corpus-levels.js';
import { hasCorpus } from '../support/corpus.js';
import { mannequin } from '../support/course.js';
import { seededRandom } from '../support/random-room.js';

const [PLACES, TICKS] = [24, 600];

describe.skipIf(!hasCorpus)('every move on a real level', () => {
  it.each(LEVELS)(
    '%s is run and jumped about, with no passing through, flicker or being held',
    async (file) => {
      const { scene, triangles } = await loadLevel(file);
      const floors = triangles.filter((triangle) => triangle.getNormal(vector()).y > 0.9);
      const bottom = new Box3().setFromObject(scene).min.y - 3;
      const measure = judge(triangles);
      const random = seededRandom(Number(process.env.SUREFOOT_SEED ?? 1));
      const sim = await simulate({ plugins: [traversals] });
      sim.addLevel(scene);
      const [counts, blips] = [{}, []];
      let startedAt = 0;
      sim.on('traversalStart', ({ mode }) => {
        counts[mode] = (counts[mode] ?? 0) + 1;
        startedAt = sim.tick;
      });
      sim.on('traversalEnd', ({ mode }) => sim.tick - startedAt < 3 && blips.push(mode));

      for (let place = 0; place < PLACES; place++) {
        const position = floors[Math.floor(random(0, floors.length))].getMidpoint(vector());
        const hero = sim.spawn({ character: mannequin, position, controller: { radius: 0.3 } });
        const { control, transform } = hero;
        const moves = traverse(sim, hero);
        sim.step();
        for (let tick = 0; tick < TICKS && transform.position.y > bottom; tick++) {
          if (random(0, 50) < 1 || tick === 0) control.move.copy(heading(random(0, 360)));
          control.jump = random(0, 25) < 1;
          control.dash = random(0, 200) < 1;
          const last = transform.position.clone();
          sim.step();
          const { depth, crossed } = measure(last, transform.position);
          const where = `${moves.mode} at ${transform.position.toArray()}`;
          expect(depth, where).toBeLessThan(0.001);
          expect(crossed, where).toBe(false);
          expect(last.sub(transform.position).setY(0).length(), where).toBeLessThan(0.3);
        }
        // With the stick let go, a crouch gets the character out of anything.
        control.move.set(0, 0, 0);
        control.crouch = true;
        for (let tick = 0; tick < 300 && moves.mode; tick++) sim.step();
        expect(moves.mode, `at ${transform.position.toArray()}`).toBe(null);
        sim.world.remove(hero);
      }
      const all = Object.values(counts).reduce((sum, count) => sum + count);
      expect(Object.keys(counts).length).toBeGreaterThan(2);
      expect(blips.length / all, blips.join()).toBeLessThan(0.06);
    },
  );
});
