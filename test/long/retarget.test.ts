import { Animator, type CharacterAsset, type HumanoidBone } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { Bone, Matrix4, Vector3 } from 'three';
import { describe, expect, it, onTestFinished } from 'vitest';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';
import { slideDuring } from '../support/foot-slide.js';
import {
  HABITS,
  rebuiltMannequin,
  renamed,
  withoutRoot,
  withoutSkin,
  type Habit,
} from '../support/habits.js';
import { loadStock } from '../support/oracle.js';
import { expectLikeMannequin, load, MAIN_BONES, playOnFloor, trace } from '../support/played.js';
import { MANNEQUIN_PATH, onFloor, sharedMannequin, steps } from '../support/stage.js';

const SAMPLES = 160;
const at = (bone: string) => MAIN_BONES.indexOf(bone as HumanoidBone);
const LIMBS = ['left', 'right'].flatMap((side) =>
  [
    ['UpperArm', 'LowerArm'],
    ['LowerArm', 'Hand'],
    ['UpperLeg', 'LowerLeg'],
    ['LowerLeg', 'Foot'],
  ].map((ends) => ends.map((part) => at(side + part))),
);

const legOf = ([pose]: Vector3[][]) =>
  pose[at('leftUpperLeg')].distanceTo(pose[at('leftLowerLeg')]) +
  pose[at('leftLowerLeg')].distanceTo(pose[at('leftFoot')]);

/** The runs of samples in which a foot of the source is within 1.5 cm of its lowest nearby, and on the ground. */
function stancesOf(frames: Vector3[][], foot: number[], window: number) {
  const stances: { from: number; to: number; heights: number[] }[] = [];
  frames.forEach((pose, frame) => {
    const near = frames.slice(Math.max(0, frame - window), frame + window);
    const heights = foot.map((joint) => Math.min(0.2, ...near.map((other) => other[joint].y)));
    if (!foot.some((joint, part) => pose[joint].y - heights[part] < 0.015)) return;
    if (stances.at(-1)?.to === frame - 1) stances.at(-1)!.to = frame;
    else stances.push({ from: frame, to: frame, heights });
  });
  return stances.filter(({ from, to }) => to > from + 2);
}

/** Holds a retargeted clip to its source: where limbs point, how far it goes, and how much planted feet slide. */
function expectFollows(target: CharacterAsset, source: CharacterAsset, name: string) {
  const [own, theirs] = [target, source].map((character) => trace(character, name, SAMPLES));
  const angles = own.flatMap((pose, frame) =>
    LIMBS.map(([top, end]) =>
      pose[end].clone().sub(pose[top]).angleTo(theirs[frame][end].clone().sub(theirs[frame][top])),
    ),
  );
  expect((Math.max(...angles) * 180) / Math.PI, 'degrees between limbs').toBeLessThan(10);

  const ratio = legOf(own) / legOf(theirs);
  const [travel, authored] = [target, source].map(({ clips }) =>
    clips.get(name).motion.total.translation.length(),
  );
  expect(travel / authored / ratio, 'travel in leg lengths').toBeCloseTo(1, 1);

  const window = Math.ceil((0.8 * SAMPLES) / source.clips.get(name).duration);
  for (const side of ['left', 'right']) {
    const foot = [at(`${side}Foot`), at(`${side}Toes`)];
    const stances = stancesOf(theirs, foot, window);
    expect(stances.length).toBeGreaterThan(0);
    for (const { from, to } of stances) {
      const [slide, original] = [own, theirs].map((frames) => {
        const near = frames.slice(Math.max(0, from - window), to + window);
        const heights = foot.map((joint) => Math.min(...near.map((pose) => pose[joint].y)));
        return slideDuring(
          frames.slice(from, to + 1).map((pose) => ({ cycles: 0, joints: foot.map((joint) => pose[joint]) })),
          heights,
        );
      });
      expect(slide - original, `metres of slide of the ${side} foot`).toBeLessThan(0.03);
    }
  }
}

describe.skipIf(!hasCorpus)('real clips on real bodies', () => {
  const roll = async () => {
    const { scene, animations } = await loadStock(corpusPath(QUATERNIUS));
    return { scene, animations: animations.filter(({ name }) => name === 'Roll_RM') };
  };
  const bodyOf = async (path: string) =>
    path.endsWith('.glb') ? { scene: (await loadStock(path)).scene } : path;
  let loaded: Promise<{ clips: object; sources: CharacterAsset[] }> | undefined;
  async function loadSources() {
    const clips = {
      'cmu-walk': corpusPath('cmu-walk.bvh'),
      run: corpusPath('pab-locomotions.fbx'),
      Roll_RM: await roll(),
    };
    return { clips, sources: await Promise.all(Object.values(clips).map((source) => load(source))) };
  }

  it.each([
    ['the mannequin', MANNEQUIN_PATH],
    ['the knight', corpusPath('kaykit-knight.glb')],
    ['the VRM 0.x avatar', corpusPath('cryptovoxels-vrm0.vrm')],
  ])('the CMU walk, the pab run and the Quaternius roll play on %s', async (name, path) => {
    const { clips, sources } = await (loaded ??= loadSources());
    const target = await load(await bodyOf(path), { name, clips: { ...clips } });
    expect(target.warnings).toEqual([]);
    Object.keys(clips).forEach((clip, index) => expectFollows(target, sources[index], clip));
  });

  it('plays a VRMA on a VRM 1.0', async () => {
    const [vrm, vrma] = ['pixiv-minimal-vrm1.vrm', 'pixiv-test.vrma'].map(corpusPath);
    const [own, theirs] = [await load(vrm, { clips: [vrma] }), await load(vrma)].map((character) =>
      trace(character, 'pixiv-test', 12, ['rightUpperArm', 'rightLowerArm']).map(([top, end]) =>
        end.sub(top),
      ),
    );
    expect(Math.max(...theirs.map((arm) => arm.angleTo(theirs[0])))).toBeGreaterThan(1);
    expect(Math.max(...own.map((arm, frame) => arm.angleTo(theirs[frame])))).toBeLessThan(0.02);
  });
});

describe('a clip of the mannequin', () => {
  const aPose: Habit = ({ bones }) => {
    for (const [side, sign] of [
      ['Left', 1],
      ['Right', -1],
    ] as const) {
      bones[`${side}UpperArm`].rotateZ(-0.8 * sign);
      bones[`${side}LowerArm`].rotateY(-0.5 * sign);
    }
  };
  const feetUnderRoot: Habit = ({ bones }) => void bones.Root.attach(bones.LeftFoot).attach(bones.RightFoot);
  const axes = HABITS['bones with axes of their own'];

  it.each([
    ['in an A-pose, with other bone axes', [aPose, axes]],
    [
      'with no names, facing -Z, in centimetres',
      [HABITS['joints without names'], HABITS['a face to -Z'], HABITS.centimetres],
    ],
    ['whose feet hang from the root', [feetUnderRoot, axes]],
  ])('is unchanged on its own body %s, and back', async (_, habits) => {
    const borrow = await load(await rebuiltMannequin(['Run', 'Roll'], []));
    const there = await load(await rebuiltMannequin([], habits), { borrow });
    const back = await load(await rebuiltMannequin([], []), { borrow: there });
    for (const character of [there, back])
      for (const clip of ['Run', 'Roll']) await expectLikeMannequin(character, clip);
  });

  it('keeps a Rigify export in one piece, though its limbs and fingers hang from the root', async () => {
    const flat: Habit = ({ bones }) => {
      for (const name of ['UpperLeg', 'Shoulder', 'UpperArm', 'Thumb'])
        bones.Root.attach(bones[`Left${name}`]).attach(bones[`Right${name}`]);
    };
    const spine = {
      Hips: 'spine',
      Spine: 'spine.001',
      Chest: 'spine.002',
      Neck: 'spine.004',
      Head: 'spine.006',
    };
    const model = await rebuiltMannequin(
      [],
      [flat, renamed((name) => (name === 'Root' ? 'root' : `DEF-${spine[name] ?? name}`))],
    );
    const character = await load(model, { borrow: await load(await rebuiltMannequin(['Run'], [])) });
    expect(character.humanoid).toMatchObject({
      hips: 'DEF-spine',
      neck: 'DEF-spine004',
      head: 'DEF-spine006',
    });
    await expectLikeMannequin(character, 'Run');
    const animator = new Animator(character);
    animator.play('Run', { fade: 0 });
    animator.advance(0.2);
    expect(
      animator.getJointPosition('DEF-LeftThumb').distanceTo(animator.getJointPosition('DEF-LeftHand')),
    ).toBeLessThan(0.05);
  });

  it('comes from a file whose rest pose is a frame of a clip', async () => {
    const source = await rebuiltMannequin(
      ['Walk'],
      [withoutRoot, withoutSkin, axes, HABITS['a rest pose in mid-air']],
    );
    await expectLikeMannequin(await load(await rebuiltMannequin([], []), { clips: [source] }), 'Walk', {
      within: 0.03,
    });
  });

  it('keeps the feet planted on a body with short legs, wide hips and long feet', async () => {
    const stocky: Habit = ({ bones }) => {
      for (const side of ['Left', 'Right']) {
        bones[`${side}UpperLeg`].position.x *= 2;
        bones[`${side}LowerLeg`].position.y *= 0.55;
        bones[`${side}Foot`].position.y *= 0.65;
        bones[`${side}Toes`].position.z *= 1.4;
      }
      bones.Hips.position.y -= 0.43 * 0.8;
    };
    const source = await load(await rebuiltMannequin(['Walk', 'Run'], []));
    const target = await load(await rebuiltMannequin([], [withoutSkin, stocky]), { borrow: source });
    for (const clip of source.clips.names) expectFollows(target, source, clip);
  });
});

describe('borrowing', () => {
  it('makes a humanoid with no clips walk by stick', async () => {
    const mannequin = await sharedMannequin();
    const half = { scene: (await rebuiltMannequin([], [withoutRoot])).scene };
    half.scene.applyMatrix4(new Matrix4().makeScale(0.5, 0.5, 0.5));
    const character = await load(half, { borrow: mannequin });
    expect(character.roles).toEqual(mannequin.roles);
    expect(character.clips.names).toEqual(mannequin.clips.names);

    const sim = await onFloor();
    const hero = sim.spawn({ character });
    hero.control.move.set(0, 0, 1);
    steps(sim, 90);
    expect(hero.controller.velocity.z).toBeCloseTo(2.5, 1);
    const head = hero.object3d.getObjectByName('Head')!;
    sim.present();
    expect(head.getWorldPosition(new Vector3()).sub(hero.transform.position).length()).toBeLessThan(0.85);
  });

  it('moves a character that has far more joints than the lender', async () => {
    const hairy: Habit = ({ bones }) => {
      for (let strand = 0; strand < 60; strand++)
        bones.Head.add((bones[strand] = Object.assign(new Bone(), { name: `hair${strand}` })));
    };
    const character = await load(await rebuiltMannequin(['Idle'], [hairy]), {
      borrow: await load(await rebuiltMannequin(['Roll'], [])),
    });
    expect((await playOnFloor(character, 'Roll')).end.z).toBeCloseTo(3, 2);
  });

  it('takes only what the character lacks, by name and by role', async () => {
    const own = await rebuiltMannequin(['Idle', 'Walk', 'Wave'], []);
    own.animations.forEach((clip, index) => (clip.name = ['Breathing Idle', 'Walking', 'wave'][index]));
    const borrow = await load(await rebuiltMannequin(['Idle', 'Walk', 'Run', 'Wave', 'Roll', 'Jump'], []));
    const { clips, roles } = await load(own, { borrow });
    expect(clips.names).toEqual(['Breathing Idle', 'Walking', 'wave', 'Run', 'Roll', 'Jump']);
    expect(roles).toMatchObject({ idle: 'Breathing Idle', gaits: ['Walking', 'Run'], jump: 'Jump' });
  });

  it("keeps the lender's cuts and events, and takes options of its own", async () => {
    const events = [{ name: 'down', time: 0.2 }];
    const borrow = await load(await rebuiltMannequin(['Roll', 'Walk'], []), {
      clipOptions: { Roll: { end: 0.5, events } },
    });
    const { clips } = await load(await rebuiltMannequin([], []), {
      borrow,
      clipOptions: { Walk: { rootMotion: { velocity: { x: 0, y: 0, z: 2 } } } },
    });
    expect(clips.get('Roll')).toMatchObject({ duration: 0.5, events });
    expect(clips.get('Walk').motion.speed).toBe(2);
    const [[start], [end]] = trace({ clips, humanoid: borrow.humanoid } as CharacterAsset, 'Walk', 1, [
      'hips',
    ]);
    expect(end.z - start.z).toBeCloseTo(2, 2);
  });

  it('warns for a body that is no humanoid, and refuses a lender that is none', async () => {
    const statue = await loadMannequin({ humanoid: false, borrow: await sharedMannequin(), onWarning() {} });
    // Other files of tests restore snapshots, which would take it for the mannequin.
    onTestFinished(() => statue.dispose());
    expect(statue.warnings).toEqual(['The mannequin is no humanoid, so it borrows no clips.']);
    await expect(load(await rebuiltMannequin([], []), { borrow: statue })).rejects.toThrow(
      'no clips to lend',
    );
  });
});
