import type { ClipSet } from '../clip/clip-set.js';
import type { Clip } from '../clip/clip.js';

/** Which clip does what in the default graph, by name. */
export interface ClipRoles {
  idle?: string;
  /** Cycles, in any direction and at any speed. */
  gaits: string[];
  crouchIdle?: string;
  crouchGaits: string[];
  jump?: string;
  fall?: string;
  land?: string;
  /** Turns in place, which carry the turn as root motion. */
  turnLeft?: string;
  turnRight?: string;
}

const PACES = [
  /^(walk|walking)$/,
  /^(jog|jogging|trot)$/,
  /^(run|running|canter)$/,
  /^(sprint|sprinting|gallop)$/,
];
const STRAFE = /^(strafe|strafing)$/;
const CROUCH = /^(crouch|crouched|crouching|sneak|sneaking)$/;
const IDLE = /^(idle|idling|stand|standing|survey|breathing)$/;
const JUMP = /^(jump|jumping)$/;
const LAND = /^(land|landing)$/;
const FALL = /^(fall|falling|midair|airborne)$/;
const TURN = /^(turn|turning)$/;
/** Words that say nothing of a clip's style. */
const PLAIN =
  /^(\d+|[a-z]|loop|cycle|rm|root|motion|in|place|rig|armature|anim|animation|fwd|forwards?|bwd|back|backwards?|left|right)$/;
/** Clips that may have a gait's or an idle's word in their name, and are something else. */
const OTHER_ACTIVITY =
  /^(attack|punch|kick|hit|death|die|dying|dead|roll|dodge|dash|slide|swim\w*|crawl\w*|climb\w*|fly\w*|push|sit\w*|lie|lay|to|stop|end|jacks|anticipation)$/;
/** In radians. A cycle that turns more than this walks a curve. */
const STRAIGHT = 0.2;

/** `Armature|CrouchWalk_01` has the words crouch, walk and 01. */
function wordsOf({ name }: Clip): string[] {
  const own = name.slice(name.lastIndexOf('|') + 1).replace(/([a-z])([A-Z])/g, '$1 $2');
  return own.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
}

const says = (clip: Clip, ...patterns: RegExp[]): boolean =>
  wordsOf(clip).some((word) => patterns.some((pattern) => pattern.test(word)));

/** Of several that fit, the one whose name says least else: `Walk_Loop` before `Walk_Formal_Loop`. */
function plainest(clips: Clip[]): string | undefined {
  const cost = (clip: Clip): number =>
    wordsOf(clip).filter((word) => !PLAIN.test(word)).length + (clip.motion.source === 'feet' ? 0.5 : 0);
  return clips.toSorted((a, b) => cost(a) - cost(b)).at(0)?.name;
}

/** One gait for each pace and direction. Without telling names, any travelling cycle will do. */
function pickGaits(clips: Clip[], takesAnything: boolean): string[] {
  const straight = clips.filter(
    (clip) => !says(clip, JUMP, TURN, IDLE, /^start$/) && Math.abs(clip.motion.total.yaw) < STRAIGHT,
  );
  const travelling = straight.filter(({ motion }) => motion.speed > 0 && !motion.channels.height);
  const named = (clip: Clip): boolean => says(clip, ...PACES, STRAFE);
  const choices = [
    travelling.filter(named),
    travelling.filter(({ loops }) => loops),
    travelling,
    straight.filter(named),
  ];
  const gaits = choices.slice(0, takesAnything ? undefined : 2).find(({ length }) => length > 0) ?? [];

  const kinds = new Map<string, Clip[]>();
  for (const clip of gaits) {
    const { velocity, speed } = clip.motion;
    const octant = Math.round(Math.atan2(velocity.x, velocity.z) / (Math.PI / 4)) & 7;
    const kind = `${named(clip) ? PACES.findIndex((pace) => says(clip, pace)) : speed.toPrecision(2)} ${octant}`;
    kinds.set(kind, [...(kinds.get(kind) ?? []), clip]);
  }
  return [...kinds.values()].flatMap((twins) => plainest(twins) ?? []);
}

/** Guesses each clip's role from its name and its motion. */
export function findRoles(set: ClipSet): ClipRoles {
  const clips = [...set].filter((clip) => !clip.additive && !says(clip, OTHER_ACTIVITY));
  const crouched = clips.filter((clip) => says(clip, CROUCH));
  const upright = clips.filter((clip) => !says(clip, CROUCH));
  const isAirLoop = (clip: Clip): boolean => says(clip, JUMP, /^air$/) && says(clip, IDLE, /^loop$/);
  const inAir = upright.filter((clip) => !says(clip, LAND, ...PACES));
  const jumps = inAir.filter((clip) => says(clip, JUMP) && !isAirLoop(clip) && !says(clip, FALL, /^down$/));
  const turns = upright.filter(
    (clip) => says(clip, TURN) && !says(clip, ...PACES) && Math.abs(clip.motion.total.yaw) > STRAIGHT,
  );
  return {
    idle: plainest(
      upright.filter((clip) => says(clip, IDLE) && !says(clip, JUMP, FALL, LAND, TURN, /^(up|air)$/)),
    ),
    gaits: pickGaits(upright, true),
    crouchIdle: plainest(
      crouched.filter((clip) => clip.loops && (says(clip, IDLE) || clip.motion.speed === 0)),
    ),
    crouchGaits: pickGaits(crouched, false),
    jump: plainest(jumps.filter((clip) => says(clip, /^(start|up)$/))) ?? plainest(jumps),
    fall: plainest(inAir.filter((clip) => says(clip, FALL) || isAirLoop(clip))),
    land: plainest(upright.filter((clip) => says(clip, LAND))),
    turnLeft: plainest(turns.filter(({ motion }) => motion.total.yaw > 0)),
    turnRight: plainest(turns.filter(({ motion }) => motion.total.yaw < 0)),
  };
}
