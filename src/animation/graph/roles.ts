import type { ClipSet } from '../clip/clip-set.js';
import type { Clip } from '../clip/clip.js';
import { isAtEase } from '../motion/at-ease.js';

/** Which clip does what in the default graph, by name. */
export interface ClipRoles {
  /** Plays while it stands still. */
  idle?: string;
  /** Cycles, in any direction and at any speed. */
  gaits: string[];
  /** Plays while it crouches still. */
  crouchIdle?: string;
  /** The cycles that travel while crouching. */
  crouchGaits: string[];
  /** Plays from take-off. */
  jump?: string;
  /** Loops in the air. */
  fall?: string;
  /** Plays on landing with no move. */
  land?: string;
  /** Turns in place, which carry the turn as root motion. */
  turnLeft?: string;
  /** A turn in place to the right. */
  turnRight?: string;
}

const PACES = [
  /^(walk|walking)$/,
  /^(jog|jogging|trot)$/,
  /^(run|running|canter)$/,
  /^(sprint|sprinting|gallop)$/,
];
const [SLOWER, FASTER] = [/^slow(ly)?$/, /^(fast|quick)$/];
const STRAFE = /^(strafe|strafing)$/;
const CROUCH = /^(crouch|crouched|crouching|sneak|sneaking)$/;
const IDLE = /^(idd?le|idel|idling|survey|breathing)$/;
/** Marks an idle only if the name has no other telling word, since Mixamo starts every name of some packs with it. */
const STAND = /^(stand|standing)$/;
const JUMP = /^(jump|jumping)$/;
const LAND = /^(land|landing)$/;
const FALL = /^(fall|falling|midair|inair|airborne)$/;
const AFLOAT = /^(fly|flying|swim|swimming)$/;
/** A gait of no particular pace. */
const MOVE = /^(move|moving)$/;
const TURN = /^(turn|turning)$/;
/** Words that say nothing of a clip's style. */
const PLAIN =
  /^(\d+|[a-z]|loop|cycle|rm|root|motion|in|place|rig|armature|anim|animation|fwd|forwards?|bwd|back|backwards?|left|right|standard|standing|normal|default)$/;
/** Clips that may have a gait's or an idle's word in their name, and are something else. */
const OTHER_ACTIVITY =
  /^(attack|punch|kick|hit|death|die|dying|dead|roll|dodge|dash|slide|swim\w*|crawl\w*|climb\w*|hang|hanging|shimmy|ladder|tread|treading|fly\w*|push|sit\w*|lie|lay|to|stop|end|jacks|anticipation|melee|shoot|cast|react|reaction|dance|dancing|stairs|wall|flip|dive)$/;
/** In radians. A cycle that turns more than this walks a curve. */
const STRAIGHT = 0.2;
/** In seconds. A course is measured in stretches this long, within which sway cancels. */
const LEG_OF_COURSE = 0.5;
/** In heights per second. A slower clip that is not called a gait only drifts. */
const SLOWEST_GAIT = 0.1;

/** `Armature|CrouchWalk_01` has the words crouch, walk and 01. `InAir` is one word, and `JumpEnd` is a landing. */
export function wordsOf({ name }: Clip): string[] {
  const parts = name.split('|').filter((part) => !/^(base)? ?layer ?\d*$/i.test(part));
  const own = (parts.at(-1) ?? '').replace(/([a-z])([A-Z])/g, '$1 $2');
  const plain = own
    .toLowerCase()
    .replace(/(?<![a-z])(in|mid)[^a-z]air/, '$1air')
    .replace(/(jump|fall)[^a-z]*end(?![a-z])/, '$1 land');
  return plain.match(/[a-z]+|\d+/g) ?? [];
}

const says = (clip: Clip, ...patterns: RegExp[]): boolean =>
  wordsOf(clip).some((word) => patterns.some((pattern) => pattern.test(word)));

/** The clip whose name has the fewest extra words: `Walk_Loop` before `Walk_Formal_Loop`, and `Walk` before `Walk2`. */
export function plainest(clips: Clip[]): string | undefined {
  const cost = (clip: Clip): number =>
    wordsOf(clip).filter((word) => !PLAIN.test(word)).length + (clip.motion.source === 'feet' ? 0.5 : 0);
  const isNumbered = ({ name }: Clip): number => Number(/\d$/.test(name));
  return clips.toSorted((a, b) => cost(a) - cost(b) || isNumbered(a) - isNumbered(b)).at(0)?.name;
}

/** A gait's rank among the paces by its name, or -1, and its direction in eighths of a turn. */
export function kindOfGait(clip: Clip): { pace: number; octant: number } {
  const { x, z } = clip.motion.velocity;
  return {
    pace: PACES.findIndex((pace) => says(clip, pace)),
    octant: Math.round(Math.atan2(x, z) / (Math.PI / 4)) & 7,
  };
}

/** Whether it has the name of a walk, a run or the like, and of nothing else. */
export const isCalledGait = (clip: Clip): boolean =>
  !clip.additive &&
  says(clip, ...PACES, STRAFE) &&
  !says(clip, OTHER_ACTIVITY, JUMP, LAND, TURN, IDLE, /^start$/);

/** Whether it changes course on the way, as a raw take that goes out and back does. It may still end as it began. */
export function wanders({ motion, duration }: Clip): boolean {
  let [length, widestTurn] = [0, 0];
  for (let time = 0; time < duration; time += LEG_OF_COURSE) {
    const { x, z } = motion.between(time, Math.min(duration, time + LEG_OF_COURSE)).translation;
    length += Math.hypot(x, z);
    widestTurn = Math.max(widestTurn, Math.abs(motion.between(0, time).yaw));
  }
  return widestTurn > 4 * STRAIGHT || motion.speed * duration < 0.7 * length;
}

/** One gait for each pace and direction. Without telling names, any travelling cycle will do. */
function pickGaits(clips: Clip[], takesAnything: boolean): string[] {
  const straight = clips.filter(
    (clip) =>
      !says(clip, JUMP, LAND, TURN, IDLE, /^start$/) &&
      Math.abs(clip.motion.total.yaw) < STRAIGHT &&
      !wanders(clip),
  );
  const travelling = straight.filter(({ motion }) => motion.speed > 0 && !motion.channels.height);
  const named = (clip: Clip): boolean => says(clip, ...PACES, STRAFE);
  const brisk = travelling.filter(({ motion, rig }) => motion.speed > SLOWEST_GAIT * rig.height);
  const choices = [
    travelling.filter(named),
    brisk.filter(({ loops }) => loops),
    brisk,
    straight.filter(named),
    straight.filter((clip) => clip.loops && says(clip, MOVE)),
  ];
  const gaits = choices.slice(0, takesAnything ? undefined : 2).find(({ length }) => length > 0) ?? [];

  const kinds = new Map<string, Clip[]>();
  for (const clip of gaits) {
    const { pace, octant } = kindOfGait(clip);
    const kind = [
      named(clip) ? pace : clip.motion.speed.toPrecision(2),
      says(clip, SLOWER),
      says(clip, FASTER),
      octant,
    ].join();
    kinds.set(kind, [...(kinds.get(kind) ?? []), clip]);
  }
  return [...kinds.values()].flatMap((alike) => plainest(alike) ?? []);
}

/** A body with no feet may get about by flying or swimming, or have just one cycle for everything. */
function footlessGait(set: ClipSet): { gait?: string; isAfloat: boolean } {
  const cycles = [...set].filter(({ loops, duration, additive }) => loops && duration > 0 && !additive);
  if (set.rig.anatomy.feet.length > 0) return { isAfloat: false };
  const afloat = plainest(cycles.filter((clip) => says(clip, AFLOAT) && !says(clip, IDLE, FASTER)));
  const only =
    set.size === 1 ? cycles.find((clip) => !says(clip, OTHER_ACTIVITY, IDLE, STAND, JUMP, FALL)) : undefined;
  return { gait: afloat ?? only?.name, isAfloat: afloat !== undefined };
}

/** Whether its name says that it is an idle. */
export const isCalledIdle = (clip: Clip): boolean =>
  says(clip, IDLE) ||
  (says(clip, STAND) && wordsOf(clip).every((word) => STAND.test(word) || PLAIN.test(word)));

/** The idle by its name, or failing that and unless `byName`, the longest loop in which the body stands at ease. */
function pickIdle(clips: Clip[], byName: boolean): string | undefined {
  const named = plainest(clips.filter((clip) => says(clip, IDLE))) ?? plainest(clips.filter(isCalledIdle));
  if (named !== undefined || byName) return named;
  return clips.toSorted((a, b) => b.duration - a.duration).find(isAtEase)?.name;
}

/**
 * Guesses each clip's role from its name and its motion. With `byName`, a gait must have a gait's name or be a loop,
 * and an idle must have an idle's name.
 */
export function findRoles(set: ClipSet, { byName = false } = {}): ClipRoles {
  const clips = [...set].filter((clip) => !clip.additive && !says(clip, OTHER_ACTIVITY));
  const crouched = clips.filter((clip) => says(clip, CROUCH));
  const upright = clips.filter((clip) => !says(clip, CROUCH));
  const isAirLoop = (clip: Clip): boolean => says(clip, JUMP, /^air$/) && says(clip, IDLE, /^loop$/);
  const inAir = upright.filter((clip) => !says(clip, LAND, ...PACES));
  const jumps = inAir.filter((clip) => says(clip, JUMP) && !isAirLoop(clip) && !says(clip, FALL, /^down$/));
  const turns = upright.filter(
    (clip) => says(clip, TURN) && !says(clip, ...PACES) && Math.abs(clip.motion.total.yaw) > STRAIGHT,
  );
  const still = upright.filter((clip) => !says(clip, JUMP, FALL, LAND, TURN, ...PACES, /^(up|air)$/));
  // Mixamo's landing is "Falling To Landing".
  const landings = [...set].filter(
    (clip) => !clip.additive && LAND.test(wordsOf(clip).at(-1) ?? '') && says(clip, FALL),
  );
  const gaits = pickGaits(upright, !byName);
  const { gait, isAfloat } =
    gaits.length > 0 || byName ? { gait: undefined, isAfloat: false } : footlessGait(set);
  return {
    idle: pickIdle(still, byName) ?? (isAfloat ? gait : undefined),
    gaits: gait === undefined ? gaits : [gait],
    crouchIdle: plainest(
      crouched.filter(
        (clip) =>
          clip.loops && (says(clip, IDLE) || (clip.motion.speed === 0 && !says(clip, TURN, ...PACES))),
      ),
    ),
    crouchGaits: pickGaits(crouched, false),
    jump: plainest(jumps.filter((clip) => says(clip, /^(start|up)$/))) ?? plainest(jumps),
    fall: plainest(inAir.filter((clip) => says(clip, FALL) || isAirLoop(clip))),
    land: plainest(upright.filter((clip) => says(clip, LAND) && !says(clip, ...PACES))) ?? plainest(landings),
    turnLeft: plainest(turns.filter(({ motion }) => motion.total.yaw > 0)),
    turnRight: plainest(turns.filter(({ motion }) => motion.total.yaw < 0)),
  };
}
