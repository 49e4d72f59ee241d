import {
  Animator,
  ClipSet,
  createGraph,
  Rig,
  type AnimatorEvent,
  type ClipOptions,
  type GraphDefinition,
} from 'surefoot';
import {
  AnimationClip,
  Bone,
  Euler,
  Group,
  Quaternion,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';

export const DT = 1 / 60;

const BONES: [name: string, parent: string, position: number[]][] = [
  ['Root', 'Puppet', [0, 0, 0]],
  ['Hips', 'Root', [0, 1, 0]],
  ['Spine', 'Hips', [0, 0.2, 0]],
  ['Chest', 'Spine', [0, 0.2, 0]],
  ['Head', 'Chest', [0, 0.3, 0]],
  ['Arm', 'Chest', [0.2, 0.1, 0]],
  ['Hand', 'Arm', [0.6, 0, 0]],
  ['LeftFoot', 'Hips', [0.1, -0.95, 0]],
  ['RightFoot', 'Hips', [-0.1, -0.95, 0]],
];
export const JOINTS = BONES.map(([name]) => name);

/** A stick figure of 1.7 m, whose feet hang straight from its hips. */
export function puppet() {
  const scene = new Group();
  scene.name = 'Puppet';
  for (const [name, parent, position] of BONES) {
    const bone = new Bone();
    bone.name = name;
    bone.position.fromArray(position);
    scene.getObjectByName(parent)!.add(bone);
  }
  return scene;
}

export type Curves = Record<string, (time: number) => number[]>;

export const turn = (x: number, y = 0, z = 0) =>
  new Quaternion().setFromEuler(new Euler(x, y, z, 'YXZ')).toArray();

/** A clip with a key on every frame, from a function for each track. */
export function keyed(name: string, duration: number, curves: Curves, fps = 30) {
  const frames = Math.max(1, Math.round(duration * fps));
  const times = Array.from({ length: frames + 1 }, (_, frame) => (frame / frames) * duration);
  const tracks = Object.entries(curves).map(([track, curve]) => {
    const Track = track.endsWith('quaternion') ? QuaternionKeyframeTrack : VectorKeyframeTrack;
    return new Track(track, times, times.flatMap(curve));
  });
  return new AnimationClip(name, duration, tracks);
}

/** Feet that are down for half of a cycle each, and then stand still on ground that passes at `speed`. */
export function steppingFeet(duration: number, speed: number, leftLands = 0): Curves {
  const foot = (x: number, lands: number) => (time: number) => {
    const phase = (time / duration - lands + 2 + 1e-9) % 1;
    const along = phase < 0.5 ? 0.25 - phase : phase - 0.75;
    return [
      x,
      phase < 0.5 ? -0.95 : -0.95 + 0.25 * Math.sin((phase - 0.5) * 2 * Math.PI),
      along * speed * duration,
    ];
  };
  return { 'LeftFoot.position': foot(0.1, leftLands), 'RightFoot.position': foot(-0.1, leftLands + 0.5) };
}

/** A straight gait whose root carries the travel. */
export function gait(name: string, duration: number, speed: number, leftLands = 0) {
  return keyed(name, duration, {
    'Root.position': (time) => [0, 0, speed * time],
    'Arm.quaternion': (time) => turn(0, 0.3 * speed * Math.sin((2 * Math.PI * time) / duration)),
    ...steppingFeet(duration, speed, leftLands),
  });
}

/** A clip that holds the arm at one angle, and has a track for every joint that a gait moves. */
export function still(name: string, armAngle = 0, duration = 1) {
  return keyed(name, duration, {
    'Root.position': () => [0, 0, 0],
    'Arm.quaternion': () => turn(0, 0, armAngle),
    'LeftFoot.position': () => [0.1, -0.95, 0],
    'RightFoot.position': () => [-0.1, -0.95, 0],
  });
}

export function prepare(
  sources: AnimationClip[],
  options: Record<string, ClipOptions> = {},
  scene = puppet(),
) {
  const clips = new ClipSet(new Rig(scene, sources));
  for (const source of sources) clips.add(source, options[source.name]);
  return clips;
}

export const animate = (clips: ClipSet, graph?: GraphDefinition) =>
  new Animator(clips, graph && createGraph(clips, graph));

/** Ticks an animator, and returns its events and where its root motion took it. */
export function run(animator: Animator, ticks: number, dt = DT, eachTick?: (tick: number) => void) {
  const end = { x: 0, y: 0, z: 0, yaw: 0, events: [] as AnimatorEvent[] };
  for (let tick = 0; tick < ticks; tick++) {
    end.events.push(...animator.advance(dt));
    const { translation, yaw } = animator.rootDelta;
    end.x += translation.x * Math.cos(end.yaw) + translation.z * Math.sin(end.yaw);
    end.z += translation.z * Math.cos(end.yaw) - translation.x * Math.sin(end.yaw);
    end.y += translation.y;
    end.yaw += yaw;
    eachTick?.(tick);
  }
  return end;
}

/** Events as short strings, such as `clipEvent hit` and `actionEnd finished`. */
export const labels = (events, ...types: string[]) =>
  events
    .filter(({ type }) => types.length === 0 || types.includes(type))
    .map(({ type, name, foot, outcome, to }) => `${type} ${name ?? foot ?? outcome ?? to}`);
