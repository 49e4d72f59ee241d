import { readdirSync } from 'node:fs';
import { loadCharacter } from 'surefoot';
import { buildMotionDatabase, loadMotionDatabase } from 'surefoot/matching';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { MANOEUVRES, randomStick } from '../support/manoeuvres.js';
import { RUNNERS } from '../support/natural.js';
import { expectTimelyAnswers, expectWithinReach } from '../support/reach-bounds.js';
import { playMatched, timeAnswers } from '../support/reach.js';
import { sharedMannequin } from '../support/stage.js';
import { perform, poseError, SCRIPTS, takesOf } from '../support/takes.js';

const SEED = Number(process.env.SUREFOOT_SEED ?? 1);
const quietly = { onWarning() {} };

async function expectReach(character, database, speeds: number[], sticks = Object.entries(MANOEUVRES)) {
  for (const speed of speeds) {
    for (const [name, stick] of sticks)
      expectWithinReach(
        await playMatched(character, database, { stick, speed }),
        speed,
        `${name} at ${speed} m/s:`,
      );
    expectTimelyAnswers(await timeAnswers(character, database, speed, 100 * (speed - 1.4)), `${speed} m/s:`);
  }
}

describe.skipIf(!hasCorpus)('with 19 minutes of captures', () => {
  it.each(RUNNERS.slice(0, 2))('$name keeps within every bound', async ({ load }) => {
    const character = await load();
    const files = readdirSync(corpusPath('o3de')).map((file) => corpusPath(`o3de/${file}`));
    const built = await buildMotionDatabase(character, files, quietly);
    const bytes = built.toBytes();
    const captured = built.takes.reduce(
      (sum, { duration, isFiller }) => sum + (isFiller ? 0 : duration / 60),
      0,
    );
    expect(captured).toBeGreaterThan(18);
    // From 34 s to 46 s of this take, the performer has both hands at the face.
    const plays = (time: number) =>
      built.takes.some(
        ({ name, start, duration }) => name === 'WalkTurns1' && time > start && time < start + duration,
      );
    expect([30, 36, 42, 49].map(plays)).toEqual([true, false, false, true]);
    expect(bytes.length / captured).toBeLessThan(0.5e6);
    expect(built.warnings).toEqual([]);
    const database = await loadMotionDatabase(character, bytes);
    for (const isMirrored of [false, true]) {
      const error = await poseError(
        character,
        database,
        corpusPath('o3de/RunPivotTurn1.glb'),
        'RunPivotTurn1',
        isMirrored,
      );
      expect(error).toBeLessThan(0.005);
    }
    await expectReach(character, database, [1.4, 3]);
    await expectReach(
      character,
      database,
      [0.7, 2.2, 4],
      [['another random stick', randomStick(7919 * (SEED + 1))]],
    );
  });
});

it('keeps within every bound on takes of a few seconds at 120 Hz, with nothing to fill their gaps', async () => {
  const character = await sharedMannequin();
  const takes = await Promise.all(
    [SCRIPTS.walk, SCRIPTS.stroll, SCRIPTS.jog].map((script) => perform(script, 120)),
  );
  await expectReach(
    character,
    await buildMotionDatabase(character, takes, { fill: false, ...quietly }),
    [1.4, 3],
  );
});

it('does not stick at the end of a short take, in a circle that no take fits', async () => {
  const character = await sharedMannequin();
  const database = await buildMotionDatabase(character, await takesOf('walk', 'corner', 'swerve'), {
    fill: false,
    ...quietly,
  });
  for (const speed of [1.4, 3]) {
    for (const rate of [-200, 120]) {
      const stick = (time: number) => MANOEUVRES.circle((time * rate) / 120);
      expect((await playMatched(character, database, { stick, speed, seconds: 6 })).cuts).toBeLessThan(2.5);
    }
  }
});

describe.skipIf(!hasCorpus)('with real takes in BVH and FBX', () => {
  const files = () => ['cmu-walk.bvh', 'cmu-09_11-run.fbx'].map(corpusPath);
  const bodies = ['kaykit-knight.glb', 'quaternius-cyberpunk.glb', 'cryptovoxels-vrm0.vrm'];

  it.each(bodies)('%s, which has no toes, loose feet or no clips, keeps within the bounds', async (file) => {
    const character = await loadCharacter(corpusPath(file), { height: 1.8, ...quietly });
    const database = await buildMotionDatabase(
      character,
      [...files(), ...Object.values(await takesOf('stroll'))],
      quietly,
    );
    expect(database.leftOut).toEqual([]);
    await expectReach(
      character,
      database,
      [database.coverage.walk!.to],
      [['random stick', MANOEUVRES['random stick']]],
    );
  });

  it('leaves out a climb', async () => {
    const database = await buildMotionDatabase(
      await sharedMannequin(),
      [corpusPath('cmu-01_03-climb.bvh')],
      quietly,
    );
    expect(database.leftOut[0].seconds).toBeGreaterThan(25);
  });
});
