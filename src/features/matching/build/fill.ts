import { wrapAngle, type Clip } from '../../../core/index.js';
import { findTransitions } from '../../natural-motion/index.js';
import { findPaces, lasts, survey, type Coverage } from '../data/coverage.js';
import { Frames } from '../data/frames.js';
import { classify } from '../data/kinds.js';
import type { Motion, Take } from '../data/take.js';
import { blendCycles, type Cycle } from './blend-cycles.js';
import { prepareFiller, type Pause } from './prepare.js';
import type { Body } from './trace.js';

/** Takes cover a gait if they come within this factor of its speed, and this many radians of its direction. */
const [SAME_SPEED, SAME_WAY] = [1.22, 0.4];
/** Cycles are blended until no two neighbours differ in speed by more than this factor. */
const WIDEST_GAP = 1.45;
/** As a share of the slowest gait's speed: where it is blended with the idle. */
const SLOW = 0.55;

const directionOf = ({ motion: { velocity } }: Clip): number => Math.atan2(velocity.x, velocity.z);

/** The character's own clips, and blends of its cycles, that do what the untagged takes do not. */
export async function fillGaps(
  body: Body,
  takes: readonly Take[],
  pause: Pause,
): Promise<{ fillers: Motion[]; captured: Coverage }> {
  const { character, skeleton } = body;
  const { clips, roles } = character;
  const frames = new Frames(takes);
  const kinds = classify(frames, skeleton.size);
  const isPlain = (take: number): boolean => takes[take].tags.length === 0;
  const captured = survey(frames, kinds, skeleton.size, isPlain);
  const paces = findPaces(frames, kinds, isPlain);
  const isCovered = (speed: number, direction: number): boolean =>
    lasts(
      paces.filter(
        (pace) =>
          Math.abs(Math.log(pace.speed / speed)) < Math.log(SAME_SPEED) &&
          Math.abs(Math.abs(pace.direction) - Math.abs(direction)) < SAME_WAY,
      ),
    );
  const read = async (clip: Clip): Promise<Cycle> => ({
    clip,
    motion: await prepareFiller(body, clip, pause),
  });

  const fillers: Motion[] = [];
  const idle = roles.idle === undefined ? undefined : await read(clips.get(roles.idle));
  if (idle && captured.idle === 0) fillers.push({ ...idle.motion, loops: true });
  const gaits: Cycle[] = [];
  for (const clip of roles.gaits
    .map((name) => clips.get(name))
    .sort((a, b) => a.motion.speed - b.motion.speed))
    if (clip.motion.speed > 0 && clip.loops) gaits.push(await read(clip));
  gaits.forEach((gait, rank) => {
    const [speed, direction] = [gait.clip.motion.speed, directionOf(gait.clip)];
    if (!isCovered(speed, direction)) fillers.push(gait.motion);
    const slower = gaits
      .slice(0, rank)
      .findLast(({ clip }) => Math.abs(wrapAngle(directionOf(clip) - direction)) < SAME_WAY);
    const from = slower?.clip.motion.speed ?? 0;
    const count = Math.ceil(Math.log(speed / from) / Math.log(WIDEST_GAP));
    const between = slower
      ? Array.from(
          { length: Math.max(count - 1, 0) },
          (_, step) => from * (speed / from) ** ((step + 1) / count),
        )
      : [SLOW * speed];
    const base = slower ?? (Math.abs(direction) < SAME_WAY ? idle : undefined);
    for (const own of between)
      if (base && !isCovered(own, direction)) fillers.push(blendCycles(base, gait, own));
  });

  const counts = { start: captured.starts, stop: captured.stops, pivot: captured.pivots };
  const turns =
    captured.turnsOnSpot > 0
      ? []
      : [roles.turnLeft, roles.turnRight].flatMap((name) => (name === undefined ? [] : clips.get(name)));
  const changes = findTransitions(character).flatMap(({ kind, clip }) => (counts[kind] > 0 ? [] : clip));
  for (const clip of [...changes, ...turns]) fillers.push((await read(clip)).motion);
  return { fillers, captured };
}
