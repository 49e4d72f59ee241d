import type { ClipSet } from '../clip/clip-set.js';
import type { Clip } from '../clip/clip.js';
import { subdivide } from '../clip/frame-times.js';
import { tracePaths } from '../motion/joint-path.js';
import type { MachineDefinition, NodeDefinition, TransitionDefinition } from './definition.js';
import type { BuiltInParameter } from './parameters.js';
import type { ClipRoles } from './roles.js';

type Node = NodeDefinition<BuiltInParameter>;

/** In metres per second. Asking for less is standing still. */
const STANDING = 0.1;
/** In seconds. A shorter time in the air is a bump, not a fall. */
const SHORTEST_FALL = 0.15;
/** In radians. A standing character starts to turn in place above `TURN_START`, and stops below `TURN_END`. */
const TURN_START = 0.7;
const TURN_END = 0.05;
/** In heights. Feet this near the floor are on it. */
const TOUCHING = 0.03;
/** In heights per second: how fast input moves a character whose clips do not say. */
const UNKNOWN_TOP_SPEED = 2.5;

/** A character's clips and what each is for, as a `CharacterAsset` has them. */
export interface HasRoles {
  /** The clips to choose from. */
  readonly clips: ClipSet;
  /** What each does in the graph. */
  readonly roles: ClipRoles;
}

const travelling = (clips: ClipSet, names: readonly string[]): string[] =>
  names.filter((name) => clips.get(name).motion.speed > 0);

/** Whether the character has a gait that can move it. If not, input does. */
export function hasTravellingGait({ clips, roles }: HasRoles): boolean {
  return travelling(clips, roles.gaits).length > 0;
}

/** The speed of the fastest of these gaits, in metres per second, or 0 if none travels. */
export function fastestGait(clips: ClipSet, gaits: readonly string[]): number {
  let fastest = 0;
  for (const name of gaits) fastest = Math.max(fastest, clips.get(name).motion.speed);
  return fastest;
}

/** The default of `groundMaxSpeed` and `airMaxSpeed`. */
export function topSpeed({ clips, roles }: HasRoles): number {
  return fastestGait(clips, roles.gaits) || UNKNOWN_TOP_SPEED * clips.rig.height;
}

function onFoot(character: HasRoles, idle: string | undefined, gaits: readonly string[]): Node | null {
  const { clips } = character;
  if (travelling(clips, gaits).length > 0)
    return { type: 'locomotion', idle, gaits: travelling(clips, gaits) };
  // Input moves the character, and any cycles that it has are spread over its range of speeds.
  const stand = idle ?? gaits.at(0);
  if (stand === undefined) return null;
  const spacing = topSpeed(character) / (gaits.length + 1);
  const points = [stand, ...gaits].map((clip, rank) => ({
    at: rank * spacing,
    node: { type: 'clip', clip, rootMotion: false, speed: rank === 0 && idle === undefined ? 0 : 1 } as const,
  }));
  return { type: 'blend1d', parameter: 'speed', points, sync: false };
}

/** The capsule leaves the ground at once, so a jump clip starts past its crouch. */
function takeOffTime({ rig, frames, duration }: Clip): number {
  const times = subdivide([0, duration], 1 / 30);
  const heights = tracePaths(rig, frames, times, [rig.anatomy.hips])[0].positions.map(({ y }) => y);
  const rising = heights.slice(0, heights.indexOf(Math.max(...heights.slice(heights.length >> 2))) + 1);
  const lowest = rising.indexOf(Math.min(...rising));
  const halfway =
    (rising[lowest] + Math.min(rising[rising.length - 1], rig.restPosition(rig.anatomy.hips).y)) / 2;
  return times[lowest === 0 ? 0 : rising.findIndex((height, index) => index >= lowest && height >= halfway)];
}

/** The capsule is already down, so a landing clip that opens in the air starts where its feet touch. */
function touchDownTime({ rig, frames, duration, motion }: Clip): number {
  const times = subdivide([0, duration], 1 / 60);
  const feet = tracePaths(
    rig,
    frames,
    times,
    rig.anatomy.feet.flatMap(({ joints }) => joints),
  );
  const lows = times.map(
    (time, key) =>
      Math.min(...feet.map(({ positions }) => positions[key].y)) + motion.between(0, time).translation.y,
  );
  const floor = lows[lows.length - 1] + TOUCHING * rig.height;
  return feet.length > 0 ? times[lows.findIndex((low) => low <= floor)] : 0;
}

/**
 * The state machine that a character gets when it is spawned with no graph, built from the clips that it
 * has. It is plain data: nest it in a graph of your own, or change it.
 */
export function defaultMachine(character: HasRoles): MachineDefinition<BuiltInParameter> {
  const { clips, roles } = character;
  const states: Record<string, Node | null> = { Move: onFoot(character, roles.idle, roles.gaits) };
  if (roles.crouchIdle ?? roles.crouchGaits.length)
    states.Crouch = onFoot(character, roles.crouchIdle, roles.crouchGaits);
  if (roles.turnLeft) states.TurnLeft = { type: 'clip', clip: roles.turnLeft, steer: false };
  if (roles.turnRight) states.TurnRight = { type: 'clip', clip: roles.turnRight, steer: false };
  // Physics moves the character through the air and brakes it on landing, so these clips do not.
  const touchDown = roles.land ? touchDownTime(clips.get(roles.land)) : 0;
  const landed = touchDown && touchDown / clips.get(roles.land!).duration;
  if (roles.land) {
    const start = touchDown > 0 && { from: touchDown };
    states.Land = { type: 'clip', clip: roles.land, loop: false, rootMotion: false, ...start };
  }
  const grounded = Object.keys(states);
  if (roles.jump) {
    const from = takeOffTime(clips.get(roles.jump));
    states.Jump = { type: 'clip', clip: roles.jump, loop: false, rootMotion: false, from };
  }
  if (roles.fall)
    states.Fall = { type: 'clip', clip: roles.fall, loop: clips.get(roles.fall).loops, rootMotion: false };

  const moving = ['speed', '>', STANDING] as const;
  const standing = ['speed', '<=', STANDING] as const;
  const upright = ['crouching', '==', false] as const;
  // Turns cut in, since during a cross-fade the controller would do most of the turning itself.
  const cut = { inertialize: true, fade: 0.2 };
  const wanted: TransitionDefinition<BuiltInParameter>[] = [
    { from: Object.keys(states), to: 'Jump', when: ['jumped'], fade: 0.08 },
    {
      from: 'Jump',
      to: 'Fall',
      when: [
        ['verticalSpeed', '<', 0],
        ['grounded', '==', false],
      ],
      fade: 0.25,
    },
    { from: grounded, to: 'Fall', when: [['airTime', '>', SHORTEST_FALL]], fade: 0.25 },
    { from: ['Jump', 'Fall'], to: 'Land', when: ['grounded', standing, upright], fade: 0.06 },
    { from: ['Jump', 'Fall'], to: 'Move', when: ['grounded'], fade: 0.12 },
    { from: 'Land', to: 'Move', when: [moving] },
    { from: 'Land', to: 'Move', exitTime: 0.75 * (1 - landed), fade: 0.2 },
    { from: grounded.filter((state) => state !== 'Crouch'), to: 'Crouch', when: ['crouching'], fade: 0.2 },
    { from: 'Crouch', to: 'Move', when: [upright], fade: 0.2 },
    {
      from: 'Move',
      to: 'TurnLeft',
      when: [['turn', '>', TURN_START], standing, upright, 'grounded'],
      ...cut,
    },
    {
      from: 'Move',
      to: 'TurnRight',
      when: [['turn', '<', -TURN_START], standing, upright, 'grounded'],
      ...cut,
    },
    { from: 'TurnLeft', to: 'Move', when: [['turn', '<', TURN_END]], ...cut },
    { from: 'TurnRight', to: 'Move', when: [['turn', '>', -TURN_END]], ...cut },
    { from: ['TurnLeft', 'TurnRight'], to: 'Move', when: [moving], ...cut },
  ];
  const transitions = wanted
    .map((transition) => ({
      ...transition,
      from: [transition.from].flat().filter((state) => state in states),
    }))
    .filter(({ from, to }) => from.length > 0 && to in states);
  return { type: 'machine', name: 'default', states, transitions };
}
