import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadCharacter } from 'surefoot';
import { buildMotionDatabase, loadMotionDatabase } from 'surefoot/matching';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { run } from '../../src/cli/run.js';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';
import { MANOEUVRES, randomStick } from '../support/manoeuvres.js';
import { RUNNERS } from '../support/natural.js';
import { expectTimelyAnswers, expectWithinReach } from '../support/reach-bounds.js';
import { playMatched, timeAnswers } from '../support/reach.js';
import { onDisk } from '../support/small-files.js';
import { MANNEQUIN_PATH, sharedMannequin } from '../support/stage.js';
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

// Building is most of the cost, so each body gets half of the takes. `npm run bench -- matching` plays all of them on both.
const HALVES = [
  'Acceleration1 Jog1 JogPivotTurn1 RunPivotTurn1 WalkPivotTurn1 WalkStopTurn1 WalkTurns1',
  'Circles1 OutofRange1 Run1 RunPivotTurn1 TurnOnSpot1 WalkStopTurnPivot1 WalkTurns1',
].map((names, index) => ({ ...RUNNERS[index], takes: names.split(' ') }));

describe.skipIf(!hasCorpus)('with minutes of captures', () => {
  it.each(HALVES)('$name keeps within every bound', async ({ load, takes }) => {
    const character = await load();
    const files = takes.map((name) => corpusPath(`o3de/${name}.glb`));
    const built = await buildMotionDatabase(character, files, quietly);
    const bytes = built.toBytes();
    const captured = built.takes.reduce((sum, { duration, isFiller }) => sum + (isFiller ? 0 : duration), 0);
    expect(built.leftOut.reduce((sum, { seconds }) => sum + seconds, 0)).toBeLessThan(0.12 * captured);
    // From 34 s to 46 s of this take, the performer has both hands at the face.
    const plays = (time: number) =>
      built.takes.some(
        ({ name, start, duration }) => name === 'WalkTurns1' && time > start && time < start + duration,
      );
    expect([30, 36, 42, 49].map(plays)).toEqual([true, false, false, true]);
    expect((60 * bytes.length) / captured).toBeLessThan(0.5e6);
    expect(built.warnings).toEqual([]);
    const database = await loadMotionDatabase(character, bytes);
    for (const isMirrored of [false, true]) {
      const take = corpusPath('o3de/RunPivotTurn1.glb');
      expect(await poseError(character, database, take, 'RunPivotTurn1', isMirrored)).toBeLessThan(0.005);
    }
    await expectReach(character, database, [1.4, 3]);
    await expectReach(
      character,
      database,
      [0.7, 2.2],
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

it('takes no bow for an idle, and no wait before a leap for a stop', async () => {
  const character = await sharedMannequin();
  const bend = (pose, time: number) =>
    pose.rotate(
      character.humanoid!.spine,
      new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), 0.8 * Math.sin((time * Math.PI) / 2) ** 2),
    );
  const bow = await perform({ stick: [], shown: [0, 2], bend }, 30);
  const leap = await perform(
    { stick: [], shown: [0, 3], act: (hero, time) => (hero.control.jump = Math.abs(time - 2) < 0.01) },
    30,
  );
  const { takes, leftOut } = await buildMotionDatabase(character, { bow, leap }, quietly);
  expect(takes.filter(({ isFiller }) => !isFiller)).toEqual([]);
  expect(leftOut.map(({ reason }) => reason)).toEqual(['bending', 'jumping']);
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

  it('takes only the idle and the gaits from libraries of clips', async () => {
    const keptOf = async (file: string) =>
      (await buildMotionDatabase(await sharedMannequin(), [corpusPath(file)], quietly)).takes.flatMap(
        ({ name, isFiller }) => (isFiller ? [] : name),
      );
    expect(await keptOf(QUATERNIUS)).toEqual([
      'Idle_Loop',
      'Jog_Fwd_Loop',
      'Sprint_Loop',
      'Walk_Formal_Loop',
      'Walk_Loop',
    ]);
    const knights = await keptOf('kaykit-knight.glb');
    expect(knights).toEqual(expect.arrayContaining(['Walking_A', 'Running_A']));
    expect(knights.filter((name) => !/Idle|Walking|Running/.test(name))).toEqual([]);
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

describe('surefoot bake', () => {
  it('bakes a folder with a progress bar, and prints what it covers', async () => {
    const { jog, creep } = await takesOf('jog', 'creep');
    const folder = dirname(onDisk({ 'jog.bvh': jog, 'creep.bvh': creep, 'notes.txt': '' })[0]);
    const file = join(folder, 'hero.motion');
    let bar = '';
    const terminal = { isTTY: true, write: (text: string) => (bar += text) };
    const { code, out } = await run(
      ['bake', MANNEQUIN_PATH, folder, '-o', file, '--tag', 'sneak=creep', '--no-fill', '--strict'],
      terminal,
    );
    expect(bar).toMatch(/^\rBaking \[\.{30}\] {3}0%\r[^]*\rBaking \[#{30}\] 100%\n$/);
    expect(out).toMatch(
      /^Wrote .*hero\.motion for mannequin\.glb[^]*Run +3\.\d to 3\.\d m\/s[^]*Tags +sneak[^]*has no stop/,
    );
    expect(code).toBe(3);
    expect((await loadMotionDatabase(await sharedMannequin(), file)).takes[0]).toMatchObject({
      name: 'creep',
      tags: ['sneak'],
    });
  });

  it('writes nothing when it fails, and never over a take', async () => {
    const [take] = onDisk({ 'walk.bvh': 'HIERARCHY' });
    const file = join(dirname(take), 'hero.motion');
    expect(await run(['bake', MANNEQUIN_PATH, take, '--out', file])).toMatchObject({
      code: 1,
      error: expect.stringMatching(/^walk\.bvh could not/),
    });
    expect(existsSync(file)).toBe(false);
    expect((await run(['bake', MANNEQUIN_PATH, '--out', take])).error).toMatch(
      /the name of a model or a take/,
    );
    expect(await run(['bake', MANNEQUIN_PATH, '--tag', 'limp'])).toMatchObject({ code: 2 });
    expect(await run(['inspect', MANNEQUIN_PATH, '--out', file])).toMatchObject({ code: 2 });
  });
});
