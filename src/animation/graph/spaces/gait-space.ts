import { MathUtils } from 'three';
import { wrapAngle } from '../../motion/root-delta.js';
import type { BlendSpace, Mix } from './blend-space.js';

/** Gaits whose directions are within this are the same way at different speeds. */
const SAME_WAY = MathUtils.degToRad(15);
/** Across a wider gap two gaits cancel more than they add, so each is turned the way asked for instead. */
const WIDEST_GAP = MathUtils.degToRad(136);
/** Shares below this are rounding, and not worth sampling a clip for. */
const LEAST_SHARE = 1e-6;
/** Across a wide gap, the share of it on either side in which one spoke plays alone. */
const HANDOVER_START = 0.35;
const TURN = 2 * Math.PI;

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
  /** The speeds that it reaches without a change of pace. */
  slowest: number;
  fastest: number;
}

/** The request that is being placed. It is not an argument, because engines allocate to pass fractions. */
const asked = { speed: 0.5, direction: 0.5, share: 0.5 };

function groupIntoSpokes(gaits: readonly Gait[], hasIdle: boolean): Spoke[] {
  const spokes: Spoke[] = [];
  for (const gait of [...gaits].sort((a, b) => a.speed - b.speed)) {
    const spoke = spokes.find(({ direction }) => Math.abs(wrapAngle(direction - gait.direction)) < SAME_WAY);
    const { direction, speed } = gait;
    if (spoke) {
      spoke.gaits.push(gait);
      spoke.fastest = speed;
    } else {
      spokes.push({ direction, gaits: [gait], slowest: hasIdle ? LEAST_SHARE : speed, fastest: speed });
    }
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
    this.spokes = groupIntoSpokes(gaits, idle >= 0);
    this.pacedPoints = gaits.length;
  }

  place(parameters: readonly number[], mix: Mix): void {
    const velocity = parameters[this.speedSlot];
    if (mix.speed === velocity && mix.direction === parameters[this.directionSlot]) return;
    mix.speed = velocity;
    mix.direction = parameters[this.directionSlot];
    const angle = velocity < 0 ? mix.direction + Math.PI : mix.direction;
    asked.speed = Math.abs(velocity);
    asked.direction = angle - TURN * Math.round(angle / TURN);
    asked.share = 1;
    for (let point = 0; point < mix.weights.length; point++) mix.weights[point] = 0;
    if (this.spokes.length > 1) return this.placeBetweenSpokes(mix);
    this.placeOnSpoke(this.spokes[0], mix);
    this.matchVelocity(true, mix);
  }

  private placeBetweenSpokes(mix: Mix): void {
    const { spokes } = this;
    const { speed, direction } = asked;
    let next = 0;
    while (next < spokes.length && spokes[next].direction <= direction) next++;
    const right = spokes[(next + spokes.length - 1) % spokes.length];
    const left = spokes[next % spokes.length];
    const fromRight = direction - right.direction + (next === 0 ? TURN : 0);
    const gap = left.direction - right.direction + (left === spokes[0] ? TURN : 0);
    const isWide = gap > WIDEST_GAP;
    const across = Math.max(0, Math.min((fromRight / gap - HANDOVER_START) / (1 - 2 * HANDOVER_START), 1));
    let leftShare = across * across * (3 - 2 * across);
    if (!isWide) {
      // The sine rule splits the velocity between the spokes, and the slower one needs more of the time.
      const leftTime = Math.sin(fromRight) / Math.max(left.slowest, Math.min(speed, left.fastest));
      const rightTime = Math.sin(gap - fromRight) / Math.max(right.slowest, Math.min(speed, right.fastest));
      leftShare = leftTime / (leftTime + rightTime);
    }
    asked.share = 1 - leftShare;
    if (leftShare < 1 - LEAST_SHARE) this.placeOnSpoke(right, mix);
    asked.share = leftShare;
    if (leftShare > LEAST_SHARE) this.placeOnSpoke(left, mix);
    this.matchVelocity(isWide, mix);
  }

  private placeOnSpoke({ gaits }: Spoke, { weights }: Mix): void {
    const { speed, share } = asked;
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

  private matchVelocity(turnsEach: boolean, mix: Mix): void {
    const { gaits } = this;
    const { speed, direction } = asked;
    const { weights, headings } = mix;
    let ahead = 0;
    let aside = 0;
    let moving = 0;
    let stepsPerSecond = 0;
    for (let index = 0; index < gaits.length; index++) {
      const gait = gaits[index];
      const weight = weights[gait.point];
      if (weight === 0) continue;
      const miss = turnsEach ? 0 : gait.direction - direction;
      ahead += weight * gait.speed * (miss === 0 ? 1 : Math.cos(miss));
      aside += weight * gait.speed * (miss === 0 ? 0 : Math.sin(miss));
      moving += weight;
      stepsPerSecond += weight / gait.stepLength;
    }
    mix.rate = moving > 0 ? speed / Math.sqrt(ahead * ahead + aside * aside) : 1;
    const correction = turnsEach ? 0 : -Math.atan2(aside, ahead);
    for (let index = 0; index < gaits.length; index++) {
      const gait = gaits[index];
      if (weights[gait.point] === 0) continue;
      // Sync speeds up a gait with slow steps, which would give it more than its share of the travel.
      weights[gait.point] *= moving / (gait.stepLength * stepsPerSecond);
      headings[gait.point] = turnsEach ? direction - gait.direction : correction;
    }
  }
}
