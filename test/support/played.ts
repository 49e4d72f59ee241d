import { Animator, loadCharacter, type CharacterAsset, type HumanoidBone } from 'surefoot';
import { Quaternion, Vector3 } from 'three';
import { expect } from 'vitest';
import { stockMannequin, UP } from './habits.js';
import { farthest, positionsOf, withMixer } from './oracle.js';
import { onFloor, steps } from './stage.js';

/** Loads with no warnings on the console. */
export const load: typeof loadCharacter = (source, options) =>
  loadCharacter(source, { onWarning() {}, ...options });

const LIMBS = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot', 'Toes'];
const MANNEQUIN_JOINTS = ['Hips', 'Head', ...LIMBS.flatMap((part) => [`Left${part}`, `Right${part}`])];
export const MAIN_BONES = MANNEQUIN_JOINTS.map(
  (name) => name[0].toLowerCase() + name.slice(1),
) as HumanoidBone[];

/** Where bones are in the world, at each of `count` even steps through a clip that starts at the origin. */
export function trace(character: CharacterAsset, name: string, count: number, bones = MAIN_BONES) {
  const animator = new Animator(character);
  const { clip } = animator.play(name, { fade: 0, hold: true });
  const [position, turn] = [new Vector3(), new Quaternion()];
  return Array.from({ length: count + 1 }, (_, step) => {
    animator.advance(step === 0 ? 0 : clip.duration / count);
    position.add(animator.rootDelta.translation.clone().applyQuaternion(turn));
    turn.multiply(new Quaternion().setFromAxisAngle(UP, animator.rootDelta.yaw));
    return bones.map((bone) =>
      animator.getJointPosition(character.humanoid![bone]!).applyQuaternion(turn).add(position),
    );
  });
}

/** What the mannequin's clips were generated to do: metres to the left and ahead, and degrees. */
const AUTHORED = {
  Walk: [0, 1.4, 0],
  Run: [0, 10 / 3, 0],
  WalkLeft: [0.45, 0, 0],
  Roll: [0, 3, 0],
  TurnLeft: [0, 0, 90],
  Idle: [0, 0, 0],
};

/** Holds a clip to the travel of the mannequin's own, and to its pose as three's mixer plays the clean file. */
export async function expectLikeMannequin(
  character: CharacterAsset,
  original: string,
  { name = original, within = 0.005 } = {},
) {
  const { scene, animations } = await stockMannequin();
  const clean = animations.find((clip) => clip.name === original)!;
  const { duration, motion } = character.clips.get(name);
  const [left, ahead, turn] = AUTHORED[original];
  expect(duration, `the length of ${name}`).toBeCloseTo(clean.duration, 4);
  expect(
    motion.total.translation.distanceTo(new Vector3(left, 0, ahead)),
    `the travel of ${name}`,
  ).toBeLessThan(0.01);
  expect(Math.abs((motion.total.yaw * 180) / Math.PI - turn), `the turn of ${name}`).toBeLessThan(1);
  const count = Math.max(...clean.tracks.map(({ times }) => times.length)) - 1;
  const errors = trace(character, name, count).map((places, step) =>
    withMixer(scene, [[clean, (step / count) * duration]], () =>
      farthest(places, positionsOf(scene, MANNEQUIN_JOINTS)),
    ),
  );
  expect(Math.max(...errors), `the pose of ${name}`).toBeLessThan(within);
}

/** Plays a clip once on a capsule, and gives where that ends and by how many degrees it has turned. */
export async function playOnFloor(character: CharacterAsset, clip: string | number) {
  const sim = await onFloor();
  // With no graph, nothing but the clip moves it.
  const hero = sim.spawn({
    character,
    graph: { root: { type: 'clip', clip: character.clips.get(clip).name, speed: 0 } },
  });
  steps(sim, 2);
  const { duration } = hero.animator.play(clip, { fade: 0 }).clip;
  steps(sim, Math.ceil(duration * 60) + 2);
  const ahead = new Vector3(0, 0, 1).applyQuaternion(hero.transform.rotation);
  return { end: hero.transform.position.clone(), turn: (Math.atan2(ahead.x, ahead.z) * 180) / Math.PI };
}

export const asFile = (content: string | Uint8Array, name: string) => new File([content as BlobPart], name);
