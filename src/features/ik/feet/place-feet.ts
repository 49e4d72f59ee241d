import { Vector3 } from 'three';
import {
  checkCharacter,
  checkOptionNames,
  describeValue,
  type AnySimulation,
  type Character,
  type Pose,
  type Subject,
} from '../../../core/index.js';
import {
  Correction,
  CORRECTION_OPTIONS,
  ORDER,
  type CorrectionOptions,
  type Corrector,
} from '../correction.js';
import { humanoidOf } from '../humanoid.js';
import { startCorrection } from '../plugin.js';
import { Terrain } from '../terrain.js';
import { findChain, trunkOf } from '../two-bone-chain.js';
import { BodyFrame } from './body-frame.js';
import { BodyTilt } from './body-tilt.js';
import { findLegs } from './find-legs.js';
import { Foot } from './foot.js';
import { FootholdFinder } from './foothold.js';
import { GaitReader } from './gait-reader.js';
import { GuidedFoot } from './guided-foot.js';
import { Leg } from './leg.js';

/** The options of `placeFeet`. */
export interface FootOptions extends CorrectionOptions {
  /** Each leg as its hip, knee and ankle joints, and its ball if it has one. Default: found from its feet. */
  legs?: readonly (readonly string[])[];
}

/** How quickly the pelvis comes back up, per second. It goes down as fast as a foot needs. */
const RISE_SHARPNESS = 6;
/** How far a swinging foot may fall short, in lengths of the leg for each second until it lands. */
const SWING_SLACK = 3;

const position = /* @__PURE__ */ new Vector3();

/** The characters whose feet another feature places. `placeFeet` leaves them alone, or each step would count twice. */
export const claimedFeet: WeakSet<object> = /* @__PURE__ */ new WeakSet();

class FootPlacement implements Corrector {
  readonly kind = 'feet';
  readonly order = ORDER.feet;
  private readonly feet: Foot[];
  private readonly gait: GaitReader;
  private readonly body: BodyFrame;
  private readonly pelvis: number;
  private readonly tilt: BodyTilt | undefined;
  /** How far the pelvis is moved along up, in metres. */
  private rise = 0;

  constructor(
    { physics, dt }: AnySimulation,
    private readonly entity: Character,
    chains: number[][],
    private readonly yieldsToClaim = true,
    createFeet = (legs: Leg[], finder: FootholdFinder): Foot[] =>
      legs.map((leg) => new Foot(leg, finder, physics)),
  ) {
    const { character, controller, animator } = entity;
    const finder = new FootholdFinder(new Terrain(physics, controller));
    this.feet = createFeet(
      chains.map((joints) => new Leg(character.rig, joints)),
      finder,
    );
    this.gait = new GaitReader(animator);
    this.body = new BodyFrame(controller, dt);
    const { rig } = character;
    const ankles = chains.length > 0 ? chains.map((joints) => joints[2]) : rig.feet;
    this.pelvis = trunkOf(rig, chains.length > 0 ? chains.map(([hip]) => rig.parents[hip]) : ankles);
    if (ankles.length > 2)
      this.tilt = new BodyTilt(
        finder.terrain,
        ankles.map((joint) => rig.restPosition(joint)),
      );
  }

  prepare(): void {
    for (const { anchor } of this.feet) anchor.track();
  }

  apply(pose: Pose, weight: number, seconds: number): void {
    const { feet, body } = this;
    if (this.yieldsToClaim && claimedFeet.has(this.entity)) return;
    body.read(pose, seconds);
    this.gait.collect();
    const isStanding = this.isStanding();
    for (const foot of feet) {
      this.gait.read(foot.leg.foot, pose.alpha, body.dt, foot.leg.intent);
      foot.leg.read(pose, body);
    }
    for (const foot of feet) {
      if (isStanding) foot.walk(body, feet.every(isPlanted));
      else foot.fly(body);
    }
    if (this.tilt) this.tiltBody(pose, this.tilt, isStanding, weight);
    for (const foot of feet) foot.leg.aim(foot.shift, foot.turn, weight, body.up);
    this.rise =
      feet.length > 0
        ? Math.max(this.findRise(weight), this.rise - body.mostClimb)
        : weight * this.tilt!.rise;
    pose.setPosition(
      this.pelvis,
      pose.getPosition(this.pelvis, position).addScaledVector(body.up, this.rise),
    );
    for (const { leg } of feet) leg.bend(pose);
  }

  /** It turns about the hips, which so stay over their feet. With no legs to bend, it turns whole, about the ground. */
  private tiltBody(pose: Pose, tilt: BodyTilt, isStanding: boolean, weight: number): void {
    const { feet, body } = this;
    tilt.update(body, isStanding, weight);
    let hips = 0;
    for (const { leg } of feet) hips += body.heightOf(leg.tiltedHip) / feet.length;
    tilt.apply(pose, this.pelvis, body.up, hips);
    for (const { leg } of feet) pose.getPosition(leg.chain.upper, leg.tiltedHip);
  }

  /** The pelvis eases towards the feet's mean level, within what the legs allow. */
  private findRise(weight: number): number {
    const { feet, body } = this;
    let mean = 0;
    let highest = Infinity;
    let utmost = Infinity;
    let lowest = -Infinity;
    let deepest = -Infinity;
    for (const { leg, shift, timeLeft, progress, headroom } of feet) {
      mean += (weight * shift.dot(body.up)) / feet.length;
      highest = Math.min(highest, headroom);
      utmost = Math.min(utmost, headroom + SWING_SLACK * leg.length * timeLeft * progress);
      lowest = Math.max(lowest, leg.lowest);
      if (timeLeft === 0) deepest = Math.max(deepest, leg.deepest);
    }
    const wanted = Math.min(highest, mean);
    const sharpness = RISE_SHARPNESS * (1 + feet[0].leg.intent.guided);
    const eased = wanted + (this.rise - wanted) * Math.exp(-sharpness * body.seconds);
    // A leg that would fold flat matters more than one that falls short in mid-swing.
    return Math.max(Math.min(utmost, Math.max(Math.min(eased, highest), lowest)), deepest);
  }

  /** A clip that carries the character's height, such as a climb, puts the feet where it wants them. */
  private isStanding(): boolean {
    const { controller, animator } = this.entity;
    const { collider } = controller.ground;
    const hasGround = collider !== null && controller.physics.getCollider(collider.handle) === collider;
    return hasGround && controller.grounded && animator.rootMotion.heightWeight < 0.5;
  }
}

const isPlanted = (foot: Foot): boolean => foot.isPlanted;

/** An animal's legs. One whose feet hang from no legs has none, and is only tilted. */
function ownLegs(entity: Character): number[][] {
  const { rig, humanoid } = entity.character;
  const legs = humanoid ? [] : findLegs(rig);
  return legs.length > 0 || (!humanoid && rig.feet.length > 2)
    ? legs
    : humanLegs(entity).map((names) => findChain(rig, names));
}

function humanLegs(entity: Character): string[][] {
  const bones = humanoidOf(
    entity,
    "Name its legs: placeFeet(sim, entity, { legs: [['Hip', 'Knee', 'Ankle'], …] }).",
  );
  return (['left', 'right'] as const).map((side) =>
    (['UpperLeg', 'LowerLeg', 'Foot', 'Toes'] as const).flatMap((part) => bones[`${side}${part}`] ?? []),
  );
}

/** What `placeFeet` does, for the feature that has claimed a character's two feet to apply when it likes. */
export function createFootPlacement(sim: AnySimulation, entity: Character, chains: number[][]): Corrector {
  return new FootPlacement(sim, entity, chains, false, (legs, finder) => {
    const feet = legs.map((leg) => new GuidedFoot(leg, finder, sim.physics));
    feet.forEach((foot, side) => (foot.other = feet[1 - side]));
    return feet;
  });
}

/**
 * Puts a character's feet on the ground that is really there, and holds each still while it is planted.
 *
 * @example
 * const feet = placeFeet(sim, hero);
 * feet.weight = 0; // fades out
 */
export function placeFeet(sim: AnySimulation, entity: Subject, options: FootOptions = {}): Correction {
  const character = checkCharacter('placeFeet', sim, entity);
  checkOptionNames('placeFeet()', options, ['legs', ...CORRECTION_OPTIONS]);
  const { legs } = options;
  const isLeg = (leg: unknown): boolean => Array.isArray(leg) && (leg.length === 3 || leg.length === 4);
  if (legs != null && (!Array.isArray(legs) || legs.length === 0 || !legs.every(isLeg)))
    throw new TypeError(
      `legs is ${describeValue(legs)}. Give a list of legs, each as its hip, knee, ankle and perhaps ball joints.`,
    );
  const create = (): Corrector => {
    const chains =
      options.legs?.map((names) => findChain(character.character.rig, names)) ?? ownLegs(character);
    return new FootPlacement(sim, character, chains);
  };
  return startCorrection(new Correction(sim, character, create, options));
}
