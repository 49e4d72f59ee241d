import { MathUtils } from 'three';
import { wrapAngle } from '../../motion/root-delta.js';
import type { BlendSpace, Mix } from './blend-space.js';

/** Gaits whose directions are within this are the same way at different speeds. */
const SAME_WAY = MathUtils.degToRad(15);
/** Across a wider gap two gaits cancel more than they add, so each is turned the way asked for instead. */
const WIDEST_GAP = MathUtils.degToRad(136);
/** Shares below this are rounding, and not worth sampling a clip for. */
const LEAST_SHARE = 1e-6;

export interface Gait {
  /** Its index among the space's points. */
  point: number;
  speed: number;
  /** In radians from ahead, positive to the left. */
  direction: number;
  /** Seconds for each step. */
  stepLength: number;
}

/** The gaits that go one way, slowest first. */
interface Spoke {
  direction: number;
  gaits: Gait[];
}

function groupIntoSpokes(gaits: readonly Gait[]): Spoke[] {
  const spokes: Spoke[] = [];
  for (const gait of [...gaits].sort((a, b) => a.speed - b.speed)) {
    const spoke = spokes.find(({ direction }) => Math.abs(wrapAngle(direction - gait.direction)) < SAME_WAY);
    if (spoke) spoke.gaits.push(gait);
    else spokes.push({ direction: gait.direction, gaits: [gait] });
  }
  return spokes.sort((a, b) => a.direction - b.direction);
}

/**
 * Blends gaits so that their root motion is the velocity asked for. Speed picks a place along the spokes
 * on either side of the direction, and direction mixes the two. What the blend still misses, as above the
 * fastest gait, is made up by playing faster and by turning its travel.
 */
export class GaitSpace implements BlendSpace {
  readonly pacedPoints: number;
  private readonly spokes: Spoke[];

  constructor(
    private readonly speedSlot: number,
    private readonly directionSlot: number,
    private readonly gaits: readonly Gait[],
    /** The idle's index among the points, or -1. */
    private readonly idle: number,
  ) {
    this.spokes = groupIntoSpokes(gaits);
    this.pacedPoints = gaits.length;
  }

  place(parameters: Float64Array, mix: Mix): void {
    const { placedFor } = mix;
    if (placedFor[0] === parameters[this.speedSlot] && placedFor[1] === parameters[this.directionSlot])
      return;
    placedFor[0] = parameters[this.speedSlot];
    placedFor[1] = parameters[this.directionSlot];

    const { spokes } = this;
    const speed = Math.abs(parameters[this.speedSlot]);
    const direction = wrapAngle(
      parameters[this.directionSlot] + (parameters[this.speedSlot] < 0 ? Math.PI : 0),
    );
    for (let point = 0; point < mix.weights.length; point++) mix.weights[point] = 0;

    let next = 0;
    while (next < spokes.length && spokes[next].direction <= direction) next++;
    const right = spokes[(next + spokes.length - 1) % spokes.length];
    const left = spokes[next % spokes.length];
    const fromRight = MathUtils.euclideanModulo(direction - right.direction, 2 * Math.PI);
    const gap = MathUtils.euclideanModulo(left.direction - right.direction, 2 * Math.PI) || 2 * Math.PI;
    const isWide = gap > WIDEST_GAP;
    let leftShare = MathUtils.smoothstep(fromRight / gap, 0.35, 0.65);
    if (!isWide) {
      // The sine rule splits the velocity between the spokes, and the slower one needs more of the time.
      const leftTime = Math.sin(fromRight) / this.speedAlong(left, speed);
      leftShare = leftTime / (leftTime + Math.sin(gap - fromRight) / this.speedAlong(right, speed));
    }
    if (leftShare < 1 - LEAST_SHARE) this.placeOnSpoke(right, speed, 1 - leftShare, mix);
    if (leftShare > LEAST_SHARE) this.placeOnSpoke(left, speed, leftShare, mix);
    this.matchVelocity(speed, direction, isWide, mix);
  }

  /** The speed that a spoke reaches for this request, without a change of pace. */
  private speedAlong({ gaits }: Spoke, speed: number): number {
    const slowest = this.idle < 0 ? gaits[0].speed : LEAST_SHARE;
    return MathUtils.clamp(speed, slowest, gaits[gaits.length - 1].speed);
  }

  private placeOnSpoke({ gaits }: Spoke, speed: number, share: number, { weights }: Mix): void {
    let rank = 0;
    while (rank < gaits.length - 1 && gaits[rank].speed < speed) rank++;
    const faster = gaits[rank];
    const slower = rank > 0 ? gaits[rank - 1].point : this.idle;
    const floor = rank > 0 ? gaits[rank - 1].speed : 0;
    let along = slower < 0 || speed >= faster.speed ? 1 : (speed - floor) / (faster.speed - floor);
    if (along > 1 - LEAST_SHARE) along = 1;
    weights[faster.point] += share * along;
    if (along < 1) weights[slower] += share * (1 - along);
  }

  private matchVelocity(speed: number, direction: number, turnsEach: boolean, mix: Mix): void {
    const { weights, headings } = mix;
    let ahead = 0;
    let aside = 0;
    let moving = 0;
    let stepsPerSecond = 0;
    for (const gait of this.gaits) {
      const weight = weights[gait.point];
      if (weight === 0) continue;
      const miss = turnsEach ? 0 : gait.direction - direction;
      ahead += weight * gait.speed * Math.cos(miss);
      aside += weight * gait.speed * Math.sin(miss);
      moving += weight;
      stepsPerSecond += weight / gait.stepLength;
    }
    mix.rate = moving > 0 ? speed / Math.sqrt(ahead * ahead + aside * aside) : 1;
    const correction = -Math.atan2(aside, ahead);
    for (const gait of this.gaits) {
      if (weights[gait.point] === 0) continue;
      // In step with the others a slow-stepping gait is hurried, and would get more than its share of the travel.
      weights[gait.point] *= moving / (gait.stepLength * stepsPerSecond);
      headings[gait.point] = turnsEach ? direction - gait.direction : correction;
    }
  }
}
