// Captures that need no corpus. The mannequin performs with natural motion, and its drawn bones are written as a studio
// would: short takes in BVH, with no root bone, in odd units, after a frame of the rest pose, above an uneven floor.
import { fileURLToPath } from 'node:url';
import {
  createJointTransform,
  createSimulation,
  naturalMotion,
  readClips,
  type CharacterAsset,
} from 'surefoot';
import { buildMotionDatabase, loadMotionDatabase, matchMotion, type MotionDatabase } from 'surefoot/matching';
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { frames } from './bodies.js';
import { block, onFloor, sharedMannequin } from './stage.js';

/** In metres: the length of a unit, and how far the performer hovers. */
const [UNIT, HOVER] = [0.0564, 0.025];

const X = new Vector3(1, 0, 0);

export interface Script {
  /** From each time on: the speed in m/s, and the direction in degrees to the left. */
  stick: [time: number, speed: number, degrees?: number][];
  /** The seconds that are recorded. */
  shown: [from: number, to: number];
  /** Runs on each frame. */
  act?(hero, time: number): void;
  /** Changes each pose before it is recorded. */
  bend?(pose, time: number): void;
}

// prettier-ignore
export const SCRIPTS = {
  walk: { stick: [[0, 1.3]], shown: [1, 3.2] },
  stroll: { stick: [[0.3, 1], [2, 0]], shown: [0, 3.2] },
  corner: { stick: [[0, 1.4], [1.8, 1.4, 90]], shown: [1, 3.2] },
  jog: { stick: [[0, 3.2]], shown: [1, 2.2] },
  swerve: { stick: [[0, 3], [1.5, 3, 70]], shown: [1, 2.5] },
  leap: { stick: [], shown: [0, 1.6], act: (hero, time) => (hero.control.jump = Math.abs(time - 0.4) < 0.01) },
  creep: { stick: [[0, 4.5]], shown: [1, 2.5], act: (hero) => (hero.control.crouch = true) },
} satisfies Record<string, Script>;

/** With `isFolded`, every bone rests along X, as MotionBuilder's do, and there is no frame of the rest pose. */
export async function perform(
  { stick, shown: [from, to], act, bend }: Script,
  rate = 60,
  isFolded = false,
): Promise<Uint8Array> {
  const character = await sharedMannequin();
  const { rig } = character;
  const sim = await createSimulation();
  sim.addLevel(block([200, 1, 200], [0, -0.5, 0]));
  const hero = sim.spawn({ character, position: { x: 3, y: 0, z: -2 } });
  naturalMotion(sim, hero, { feel: 'heavy' });
  const joints = rig.parents.flatMap((_, joint) => (rig.isWithin(joint, rig.hips) ? joint : []));
  const figures = (values: number[]) => values.map((value) => value.toFixed(4)).join(' ');
  const axes = rig.parents.map((_, joint) => {
    const child = rig.parents.indexOf(joint);
    if (!isFolded || !joints.includes(joint) || child < 0) return new Quaternion();
    const bone = rig.restPosition(child).sub(rig.restPosition(joint)).normalize();
    const roll = new Quaternion().setFromAxisAngle(X, joint);
    return new Quaternion().setFromUnitVectors(X, bone).multiply(roll);
  });
  const fromParent = (joint: number) => axes[rig.parents[joint]].clone().invert();
  const describe = (joint: number): string[] => {
    const children = joints.filter((child) => rig.parents[child] === joint);
    const offset = rig
      .restPosition(joint)
      .sub(rig.restPosition(joint === rig.hips ? joint : rig.parents[joint]));
    return [
      `${joint === rig.hips ? 'ROOT' : 'JOINT'} ${rig.jointNames[joint]}\n{`,
      `OFFSET ${figures(offset.applyQuaternion(fromParent(joint)).divideScalar(UNIT).toArray())}`,
      `CHANNELS ${joint === rig.hips ? '6 Xposition Yposition Zposition' : '3'} Zrotation Yrotation Xrotation`,
      ...(children.length > 0
        ? children.flatMap(describe)
        : [`End Site\n{\nOFFSET 0 ${joint === rig.head ? 3.5 : 0} 0.4\n}`]),
      '}',
    ];
  };
  const rows = [
    figures([...rig.restPosition(rig.hips).divideScalar(UNIT), ...joints.flatMap(() => [0, 0, 0])]),
  ];
  if (isFolded) rows.pop();
  let time = 0;
  const record = (pose) => {
    bend?.(pose, time);
    const hips = pose.getPosition(rig.hips, new Vector3());
    hips.y += HOVER * (1 + 0.4 * Math.sin(hips.z));
    const turns = joints.flatMap((joint) => {
      const turn =
        joint === rig.hips
          ? pose.getRotation(joint, new Quaternion())
          : pose.getLocalRotation(joint, new Quaternion());
      const { x, y, z } = new Euler().setFromQuaternion(
        turn.premultiply(fromParent(joint)).multiply(axes[joint]),
        'ZYX',
      );
      return [z, y, x].map(MathUtils.radToDeg);
    });
    if (time >= from) rows.push(figures([...hips.divideScalar(UNIT), ...turns]));
  };
  sim.addPoseStep(hero, record, 100);
  for (let frame = 0; time < to; time = ++frame / rate) {
    const [, speed = 0, degrees = 0] = stick.findLast(([start]) => start <= time) ?? [];
    hero.control.move.setFromCylindricalCoords(
      speed / hero.controller.settings.groundMaxSpeed,
      MathUtils.degToRad(degrees),
      0,
    );
    act?.(hero, time);
    sim.update(1 / rate);
  }
  sim.dispose();
  const lines = [
    'HIERARCHY',
    ...describe(rig.hips),
    'MOTION',
    `Frames: ${rows.length}`,
    `Frame Time: ${(1 / rate).toFixed(7)}`,
  ];
  return new TextEncoder().encode([...lines, ...rows, ''].join('\n'));
}

const performed = new Map<string, Promise<Uint8Array>>();

/** As `buildMotionDatabase` takes them. */
export async function takesOf(...names: (keyof typeof SCRIPTS)[]) {
  for (const name of names) if (!performed.has(name)) performed.set(name, perform(SCRIPTS[name]));
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await performed.get(name)])));
}

export const SAMPLE = fileURLToPath(new URL('../matching/samples/mannequin-v1.motion', import.meta.url));

/** The stored file of the mannequin's own clips, which is quick to get. */
export const sampleDatabase = async () => loadMotionDatabase(await sharedMannequin(), SAMPLE);

let shared: Promise<MotionDatabase> | undefined;

/** Of the shared mannequin: five short takes, a leap that is left out, and a creep that is tagged `sneak`. */
export const sharedDatabase = () =>
  (shared ??= (async () =>
    buildMotionDatabase(await sharedMannequin(), await takesOf(...(Object.keys(SCRIPTS) as [])), {
      tags: { sneak: ['creep'] },
      onWarning() {},
    }))());

/** A matched mannequin that has settled on a floor. `ask` sets the stick, in m/s and degrees to the left of +Z. */
export async function spawnMatched({ solids = [], database = undefined, ...spawn } = {}) {
  const sim = await onFloor();
  const errors: Error[] = [];
  sim.on('error', ({ error }) => errors.push(error as Error));
  for (const solid of solids) sim.addLevel(solid);
  const hero = sim.spawn({ character: await sharedMannequin(), ...spawn });
  const matching = matchMotion(sim, hero, database ?? (await sharedDatabase()));
  frames(sim, 20);
  const ask = (speed: number, degrees = 0) =>
    hero.control.move.setFromCylindricalCoords(
      speed / hero.controller.settings.groundMaxSpeed,
      MathUtils.degToRad(degrees),
      0,
    );
  /** The share of the legs that matching has. */
  const share = () =>
    hero.animator.playing.find(({ clip }) => clip.name === 'motionMatching')?.rootShare ?? 0;
  return { sim, hero, matching, ask, share, errors };
}

/**
 * The farthest that a database has any joint from where the retargeted clip has it, in metres, once the hips of the two are put
 * together. With `isMirrored`, each joint is held against the mirror image of the other side's.
 */
export async function poseError(
  character: CharacterAsset,
  database: MotionDatabase,
  source,
  name: string,
  isMirrored = false,
) {
  const [clip] = await readClips(character, [source]);
  const { library, takes } = database;
  const index = takes.findIndex((take) => take.name === name);
  const poser = library.poserFor(character);
  const bones = Object.keys(character.humanoid!).filter(
    (bone) => !/Thumb|Index|Middle|Ring|Little/.test(bone),
  );
  const twinOf = (bone: string) =>
    bone.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left'));
  const read = (pose, flips: boolean) => {
    const at = (bone: string) =>
      pose
        .getPosition(character.humanoid![flips ? twinOf(bone) : bone], new Vector3())
        .multiply({ x: flips ? -1 : 1, y: 1, z: 1 });
    const across = at('leftUpperLeg').sub(at('rightUpperLeg'));
    const toHips = new Matrix4()
      .makeRotationY(Math.atan2(-across.z, across.x))
      .setPosition(at('hips'))
      .invert();
    return bones.map((bone) => at(bone).applyMatrix4(toHips));
  };
  let worst = 0;
  // Between frames too, and not only on them.
  for (let time = 0; time < takes[index].duration; time += 0.0237) {
    const wanted = clip.readPose(takes[index].start + time, (pose) => read(pose, isMirrored));
    poser.add(library.frames.starts[index] + 60 * time, isMirrored, 1);
    const found = clip.readPose(0, (pose) => {
      pose.rig.parents.forEach((_, joint) =>
        pose.setLocal(joint, pose.rig.readRest(joint, createJointTransform())),
      );
      poser.write(pose);
      return read(pose, false);
    });
    worst = Math.max(worst, ...found.map((point, bone) => point.distanceTo(wanted[bone])));
  }
  return worst;
}
