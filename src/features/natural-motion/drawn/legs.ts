import { MathUtils, Vector3 } from 'three';
import type { Character, Pose } from '../../../core/index.js';
import type { BodyFrame } from '../../ik/index.js';
import type { Build } from '../gaits/build.js';
import { flatten, Spring } from '../maths.js';
import type { Foot } from './foot.js';
import type { Limb } from './footwork.js';
import { LegSolver } from './leg-solver.js';
import type { Posture } from './posture.js';

// As shares of the leg's length.
/** A leg is straight at this, a heel starts to rise at that, and a swinging leg to fall short of its foot at the last. */
const [STRAIGHT, TAUT, SOFT] = [0.993, 0.98, 0.96];
/** The hips sink no more than this to keep a foot down on level ground. */
const MOST_SINK = 0.16;
/** They sink for a foot that is coming down at this many lengths a second, and are there this many seconds before it. */
const [SINK_SPEED, SINK_AHEAD] = [0.9, 0.12];
/** The most that a heel is raised for a leg to reach, in radians, and how fast, in rad/s. */
const [TIPTOE, TIPTOE_SPEED] = [1, 14];
/** The highest heel of a foot that is to stay flat, in metres times `sizeFactor`. */
const LOW_HEEL = 0.014;
/** A knee points this share of the way from the hips' heading to its foot's. */
const KNEE_WITH_FOOT = 0.6;

const vector = /* @__PURE__ */ new Vector3();
const ankle = /* @__PURE__ */ new Vector3();

/** Fits the height of the hips to where the feet are, and bends the legs to them. */
export class Legs {
  private readonly solvers: LegSolver[];
  /** How far the hips are moved along up, in metres, before the posture's own sinking. */
  private readonly rise = new Spring(26);
  /** For each leg, in metres along up: its ground, and the most that its hip may rise now or as it lands. */
  private readonly grounds = new Float64Array(2);
  private readonly headrooms = new Float64Array(2);

  constructor(
    private readonly entity: Character,
    private readonly build: Build,
    private readonly limbs: readonly Limb[],
    private readonly posture: Posture,
  ) {
    this.solvers = build.legs.map((leg) => new LegSolver(entity.character.rig, leg));
  }

  restart(): void {
    this.rise.follow(0, Infinity);
  }

  /** In the air, the hips are left as they were and the legs trail. */
  apply(pose: Pose, body: BodyFrame, weight: number, isGrounded: boolean): void {
    const { limbs, solvers, build } = this;
    for (let side = 0; side < 2; side++) {
      solvers[side].read(pose);
      limbs[side].foot.placeAnkle(body);
      if (isGrounded) this.measure(limbs[side], body);
    }
    if (isGrounded) this.followFeet(body);
    const rise = weight * (this.rise.value - this.posture.sink);
    pose.setPosition(build.pelvis, pose.getPosition(build.pelvis, vector).addScaledVector(body.up, rise));
    for (let side = 0; side < 2; side++) {
      const { foot } = limbs[side];
      solvers[side].hip.addScaledVector(body.up, rise);
      this.keepInReach(limbs[side], body);
      foot.orient(body);
      vector
        .lerpVectors(this.posture.legsForward, foot.floor.heading, KNEE_WITH_FOOT)
        .cross(body.up)
        .negate();
      solvers[side].solve(pose, foot, vector, weight);
    }
  }

  private measure(limb: Limb, body: BodyFrame): void {
    const { foot, side } = limb;
    const solver = this.solvers[side];
    if (foot.isPlanted) {
      this.raiseHeel(foot, solver, body);
      ankle.copy(foot.ankle);
    } else {
      placeLanding(limb, body);
    }
    vector.lerpVectors(foot.from.point, foot.to.point, foot.shape.travel);
    this.grounds[side] = body.heightOf(foot.isPlanted ? foot.floor.point : vector);
    const height = vector.subVectors(solver.hip, ankle).dot(body.up);
    const roomSquared = (STRAIGHT * solver.length) ** 2 - vector.lengthSq() + height * height;
    const slack = foot.isPlanted ? 0 : SINK_SPEED * solver.length * Math.max(foot.timeLeft - SINK_AHEAD, 0);
    this.headrooms[side] =
      Math.sqrt(Math.max(roomSquared, (solver.length / 3) ** 2)) - height + slack + this.posture.sink;
  }

  /** The hips keep to the level of the feet, and sink as far as the planted ones and the next to land need. */
  private followFeet(body: BodyFrame): void {
    const { rise, grounds, headrooms, limbs } = this;
    const { ankleHeight, length } = this.build.legs[0];
    // A run's bounce is taken back in full for a foot that is still down.
    const bounce = Math.max(
      body.heightOf(this.solvers[0].hip) - (ankleHeight + SOFT * length) * body.scale,
      0,
    );
    const lowest = Math.max(Math.min(grounds[0], grounds[1], 0), -this.entity.controller.settings.stepHeight);
    const least = lowest - bounce - MOST_SINK * length * body.scale;
    const last = rise.value;
    rise.follow(
      Math.max(Math.min((grounds[0] + grounds[1]) / 2, headrooms[0], headrooms[1]), least),
      body.seconds,
    );
    for (let side = 0; side < 2; side++) {
      const most = Math.max(headrooms[side], least, last - body.mostClimb);
      if (!limbs[side].foot.isPlanted || rise.value <= most) continue;
      rise.value = most;
      rise.speed = Math.min(rise.speed, 0);
    }
  }

  /** A foot that is left behind goes up on its ball before the hips have to sink for it. */
  private raiseHeel(foot: Foot, { hip, length }: LegSolver, body: BodyFrame): void {
    const low = (LOW_HEEL * this.entity.controller.sizeFactor) / (foot.leg.footLength * body.scale);
    const most = Math.min(foot.pitch + TIPTOE_SPEED * body.seconds, TIPTOE, foot.staysFlat ? low : Infinity);
    for (let tries = 0; tries < 3 && foot.pitch < most; tries++) {
      vector.subVectors(hip, foot.ankle).addScaledVector(body.up, this.rise.value - this.posture.sink);
      const short = vector.length() - TAUT * length;
      const behind = MathUtils.smoothstep(vector.dot(foot.floor.heading) / length, 0.05, 0.3);
      if (short <= 0 || behind === 0) return;
      foot.pitch = Math.min(
        foot.pitch + (behind * short) / (foot.leg.footLength * body.scale + 0.05 * length),
        most,
      );
      foot.placeAnkle(body);
    }
  }

  /** A swinging foot falls short gently. A planted one must lift, and until it may, is dragged. */
  private keepInReach(limb: Limb, body: BodyFrame): void {
    const { foot } = limb;
    const { hip, length } = this.solvers[limb.side];
    // On stairs a foot that is out of reach is drawn up first, since straight toward the hip there may be a step.
    if (!foot.isPlanted && foot.riser > 0) {
      const excess = MathUtils.clamp(
        foot.ankle.distanceTo(hip) - SOFT * length,
        0,
        Math.min(foot.riser / 2, 3 * foot.lift),
      );
      foot.ankle.addScaledVector(body.up, excess);
    }
    const span = vector.subVectors(foot.ankle, hip).length() / length;
    // A foot that is too far ahead need only wait for the body.
    limb.isOverstretched = foot.isPlanted && span > (1 + STRAIGHT) / 2 && vector.dot(body.velocity) <= 0;
    if (foot.isPlanted || span <= SOFT) return;
    const room = STRAIGHT - SOFT;
    const eased = SOFT + room * (1 - Math.exp((SOFT - span) / room));
    // Near the floor it is not eased, or it would jump as it leaves and lands.
    const share = Math.min(foot.lift / (0.06 * length), 1);
    foot.ankle
      .copy(hip)
      .addScaledVector(vector, MathUtils.lerp(Math.min(span, STRAIGHT), eased, share) / span);
  }
}

/** Writes `ankle`: where a swinging one will land, less all that the body will have moved by then. */
function placeLanding({ foot, planner }: Limb, body: BodyFrame): void {
  const { to, leg } = foot;
  const distance = flatten(vector.subVectors(to.point, body.origin), body.up).length();
  const climbed = Math.min(planner.travel.length() / (distance || 1), 1) * body.heightOf(to.point);
  const height = (leg.ankleHeight + leg.footLength * Math.sin(foot.landingPitch)) * body.scale;
  ankle.subVectors(to.point, planner.travel).addScaledVector(body.up, height - climbed);
}
