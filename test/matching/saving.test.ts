import { loadMannequin } from 'surefoot/mannequin';
import { loadMotionDatabase, matchMotion, motionMatchings } from 'surefoot/matching';
import { describe, expect, it } from 'vitest';
import { randomStick } from '../support/manoeuvres.js';
import { onFloor, sharedMannequin, steps } from '../support/stage.js';
import { SAMPLE, sampleDatabase, spawnMatched } from '../support/takes.js';

const stick = randomStick(5);

/** Plays these ticks of a script with a jump in it, and returns where a foot and the capsule were on each. */
function play(hero, from: number, to: number, step: () => void) {
  return Array.from({ length: to - from }, (_, index) => {
    hero.control.move.copy(stick((from + index) / 60)).multiplyScalar(0.7);
    hero.control.jump = from + index === 50;
    step();
    return [
      ...hero.transform.position,
      ...hero.transform.rotation,
      ...hero.animator.getJointPosition('LeftFoot'),
    ];
  });
}

describe('a matched character', () => {
  it.each([37, 60])(
    'replays exactly from a snapshot at tick %i, here and in another simulation',
    async (tick) => {
      // An empty simulation restores with the newest copy of an asset, which the shared one may not be.
      await sharedMannequin();
      const character = await loadMannequin();
      const database = await loadMotionDatabase(character, SAMPLE);
      const { sim, hero } = await spawnMatched({ character, database });
      play(hero, 0, tick, () => sim.step());
      const [whole, alone] = [sim.snapshot(), sim.snapshotCharacter(hero)];
      const expected = play(hero, tick, 200, () => sim.step());
      hero.motionMatching!.remove();
      sim.restore(whole);
      expect(play(hero, tick, 200, () => sim.step())).toEqual(expected);

      // Its plug-in comes with the asset, which has a database.
      const client = await onFloor();
      const predicted = client.spawn({ character: hero.character });
      client.step();
      client.restoreCharacter(predicted, alone);
      expect(play(predicted, tick, 200, () => client.stepCharacter(predicted))).toEqual(expected);

      const other = await onFloor({ plugins: [motionMatchings] });
      other.restore(whole);
      expect(play(other.world.with('character').first, tick, 200, () => other.step())).toEqual(expected);
    },
  );

  it('is restored to before it was matched', async () => {
    const { sim, hero, matching, share } = await spawnMatched({ database: await sampleDatabase() });
    matching.remove();
    const plain = sim.snapshot();
    matchMotion(sim, hero, matching.database);
    steps(sim, 5);
    sim.restore(plain);
    steps(sim, 5);
    expect([hero.motionMatching, hero.naturalMotion, share()]).toEqual([undefined, undefined, 0]);
  });
});
