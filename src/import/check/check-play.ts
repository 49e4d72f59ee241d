import { MathUtils, Vector3 } from 'three';
import type { Clip } from '../../animation/clip/clip.js';
import type { HasRoles } from '../../animation/graph/default-graph.js';
import { isCalledGait, kindOfGait, wanders } from '../../animation/graph/roles.js';
import { hasJointedLegs, NOT_AHEAD } from '../../animation/motion/extract-motion.js';
import { median } from '../../common/median.js';
import type { Body } from '../body/normalize-model.js';
import type { Job } from '../read/read-model.js';
import { watchClip, type Moment } from './watch-clip.js';

const STEEPEST_LEAN = MathUtils.degToRad(55);
// In heights.
const HIGHEST_HOVER = 0.12;
const DEEPEST_SINK = 0.12;
const WIDEST_TEAR = 0.3;
/** From the capsule's axis to the nearest of the body, as a share of the body's diagonal. */
const FARTHEST_ASIDE = 0.5;
/** In heights per second. */
const SLOWEST_GAIT = 0.03;

const metres = (length: number): string => `${length.toFixed(2)} m`;

/** What is wrong with how the body looks through a clip, and the remedy. */
function faultOfPose(moments: Moment[], { height, bones, paws }: Body): [string, string] | undefined {
  const lean = median(moments.map((moment) => moment.lean));
  if (lean > STEEPEST_LEAN) {
    const remedy = `Set the "up" option${bones ? ', or "humanoid: false" if it is an animal' : ''}.`;
    return [`is not upright, but leans by ${Math.round(MathUtils.radToDeg(lean))}°,`, remedy];
  }
  const { tear } = moments.reduce((worst, moment) =>
    moment.tear.length > worst.tear.length ? moment : worst,
  );
  const diagonal = moments[0].bounds.getSize(new Vector3()).length();
  if (tear.length > WIDEST_TEAR * Math.max(height, diagonal / 3)) {
    const remedy = bones ? 'Check its bones in the "humanoid" option' : 'Check that the clip is for this rig';
    return [
      `tears by ${metres(tear.length)} at "${tear.joint}"`,
      `${remedy}, or name the joint that carries it in the clip's rootMotion, in the "clipOptions" option.`,
    ];
  }
  if (moments[0].bounds.isEmpty()) return undefined;

  // What has no feet may float, or lie half in the water.
  const stands = !!bones || !!paws?.length;
  const lows = moments.map(({ bounds }) => bounds.min.y);
  const [hover, sink] = [Math.min(...lows), -Math.max(...lows)];
  const toFloor = 'Give the height of the ground in its file in the "floor" option.';
  if (stands && hover > HIGHEST_HOVER * height) return [`hovers ${metres(hover)} above the ground`, toFloor];
  if (sink > (stands ? 1 : 2) * DEEPEST_SINK * height)
    return [`sinks ${metres(sink)} into the ground`, toFloor];
  const aside = median(
    moments.map(({ bounds: { min, max } }) =>
      Math.hypot(Math.max(0, min.x, -max.x), Math.max(0, min.z, -max.z)),
    ),
  );
  if (aside <= FARTHEST_ASIDE * diagonal) return undefined;
  return [
    `is drawn ${metres(aside)} beside its capsule`,
    'Set the clip\'s rootMotion in the "clipOptions" option, or export it at the origin.',
  ];
}

const GIVE_VELOCITY = 'Give the clip a rootMotion.velocity in the "clipOptions" option.';

const moves = ({ motion, rig }: Clip): boolean => motion.speed > SLOWEST_GAIT * rig.height;
/** Nothing was missed in a swim, or in legs of one bone each, which only swing. */
const shouldShowSpeed = (clip: Clip): boolean =>
  isCalledGait(clip) && (clip.rig.feet.length === 0 || hasJointedLegs(clip.rig));
const paceOf = (clip: Clip): number => kindOfGait(clip).pace;

/** What is wrong with where the gaits take it, and the remedy. Only a clip that is `guessed` can be at fault. */
function faultOfGaits(gaits: Clip[], guessed: Clip[]): string | undefined {
  const suspects = gaits.filter((clip) => guessed.includes(clip));
  if (suspects.length === 0) return undefined;
  if (!gaits.some(moves) && !suspects.some(shouldShowSpeed)) return undefined;
  if (!gaits.some(moves))
    return `has no gait that travels, so input moves it, and its feet may slide in "${suspects[0].name}". ${GIVE_VELOCITY}`;

  const ahead = gaits.filter((clip) => moves(clip) && !NOT_AHEAD.test(clip.name));
  const forward = ahead.filter(({ motion }) => motion.velocity.z > Math.SQRT1_2 * motion.speed);
  const astray = suspects.find(
    (clip) => ahead.includes(clip) && !forward.includes(clip) && (forward.length === 0 || isCalledGait(clip)),
  );
  if (astray) {
    const way = astray.motion.velocity.z < -Math.SQRT1_2 * astray.motion.speed ? 'backward' : 'sideways';
    const remedy = forward.length > 0 ? GIVE_VELOCITY : 'If it should not, set the "facing" option.';
    return `goes ${way}, not forward, in "${astray.name}". ${remedy}`;
  }
  const walk = forward.find((clip) => paceOf(clip) === 0);
  const runs = forward.filter((clip) => paceOf(clip) > 1);
  const run = runs.find((clip) => suspects.includes(clip));
  if (!walk || !run || runs.some(({ motion }) => motion.speed >= walk.motion.speed)) return undefined;
  return `goes slower in "${run.name}" than in "${walk.name}", by its feet. ${GIVE_VELOCITY}`;
}

/** Why a clip that is called a gait was left out, where no other has its pace. */
function faultOfRoles(gaits: Clip[], guessed: Clip[]): string | undefined {
  const paces = gaits.map(paceOf);
  const unused = guessed.filter(
    (clip) => isCalledGait(clip) && clip.duration > 0 && !paces.includes(paceOf(clip)),
  );
  const [lost, still] = [unused.find(wanders), unused.find(({ motion }) => motion.speed === 0)];
  if (lost)
    return `has no gait from "${lost.name}", which changes course. Cut a cycle from it with start and end, in the "clipOptions" option.`;
  return still && `shows no speed in "${still.name}", so that is no gait. ${GIVE_VELOCITY}`;
}

/**
 * The last check of a load: plays what the default graph plays when the character stands and walks, and warns of
 * what a user would see to be wrong. `added` are the clips that no earlier check has seen.
 */
export async function checkPlay(
  { clips, roles }: HasRoles,
  added: Clip[],
  body: Body,
  job: Job,
): Promise<void> {
  const { name } = body.model;
  const gaits = roles.gaits.map((gait) => clips.get(gait));
  const bySpeed = gaits.toSorted((a, b) => a.motion.speed - b.motion.speed);
  const idle = roles.idle === undefined ? undefined : clips.get(roles.idle);
  for (const clip of new Set([idle, bySpeed.at(0), bySpeed.at(-1)])) {
    await job.progress.pause();
    const fault = clip && added.includes(clip) && faultOfPose(watchClip(body, clip), body);
    if (!fault) continue;
    job.warn(`${name} ${fault[0]} in "${clip.name}". ${fault[1]}`);
    break;
  }
  const { clipOptions, roles: given } = job.options;
  const guessed = added.filter((clip) => clipOptions?.[clip.name]?.rootMotion === undefined);
  const fault = faultOfGaits(gaits, guessed) ?? (given?.gaits ? undefined : faultOfRoles(gaits, guessed));
  if (fault) job.warn(`${name} ${fault}`);
}
