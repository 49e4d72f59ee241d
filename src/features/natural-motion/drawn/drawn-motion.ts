import { MathUtils } from 'three';
import type { AnySimulation, Character, Pose } from '../../../core/index.js';
import { BodyFrame, createFootPlacement, ORDER, type Corrector } from '../../ik/index.js';
import type { Build } from '../gaits/build.js';
import type { Mover } from '../tick/mover.js';
import { Survey } from '../tick/survey.js';
import { Footwork } from './footwork.js';
import { Forecast } from './forecast.js';
import { Legs } from './legs.js';
import { Posture } from './posture.js';

/** Seconds in which the legs are taken from the clips, and given back. */
const [TAKING, GIVING] = [0.08, 0.12];

/** The drawn part of natural motion. No tick reads it, and level of detail may drop it. */
export class DrawnMotion implements Corrector {
  readonly kind = 'naturalMotion';
  readonly order = ORDER.feet;
  private readonly body: BodyFrame;
  private readonly survey: Survey;
  private readonly posture: Posture;
  private readonly footwork: Footwork;
  private readonly legs: Legs;
  /** Places the feet of the clips that have footwork of their own, such as an attack's. */
  private readonly placement: Corrector;
  /** How far the posture and the legs are natural motion's, from 0 to 1. */
  private postureShare = 0;
  private legShare = 0;
  private wasGrounded = false;
  private wasPlacing = false;

  constructor(
    sim: AnySimulation,
    private readonly entity: Character,
    build: Build,
    private readonly mover: Mover,
  ) {
    const { state, settings, momentum } = mover;
    const forecast = new Forecast(entity.controller, state, momentum);
    this.body = new BodyFrame(entity.controller, sim.dt);
    this.survey = new Survey(entity);
    this.posture = new Posture(entity, build, settings, state, forecast);
    this.footwork = new Footwork(sim, entity, build, state, this.posture, forecast);
    this.legs = new Legs(entity, build, this.footwork.limbs, this.posture);
    const chains = build.legs.map(({ hip, knee, ankle, toes }) =>
      [hip, knee, ankle, toes].filter((joint) => joint >= 0),
    );
    this.placement = createFootPlacement(sim, entity, chains);
  }

  prepare(): void {
    this.footwork.track();
    this.placement.prepare?.();
  }

  apply(pose: Pose, weight: number, seconds: number): void {
    const { body, survey, footwork } = this;
    const { controller } = this.entity;
    const blend = this.mover.clock?.blend;
    body.read(pose, seconds);
    // What has taken its control away, such as a stagger, has its legs too.
    const share = survey.take().ownShare * Number(!controller.ignoresControl);
    const own = share > 0.999 ? 1 : share;
    const { collider } = controller.ground;
    const isGrounded =
      controller.grounded &&
      collider !== null &&
      controller.physics.getCollider(collider.handle) === collider;
    const isFresh =
      this.legShare === 0 || body.seconds === Infinity || (!this.wasGrounded && this.legShare < 0.5);
    this.postureShare = ease(this.postureShare, own, body.seconds);
    this.legShare = ease(this.legShare, isGrounded && blend ? own : 0, body.seconds);
    this.wasGrounded = isGrounded;

    const isPlacing = this.postureShare < 1 || !blend;
    if (isPlacing)
      this.placement.apply(
        pose,
        blend ? weight * (1 - this.postureShare) : weight,
        this.wasPlacing ? seconds : Infinity,
      );
    this.wasPlacing = isPlacing;
    if (blend) this.posture.recentre(pose, body, weight * survey.gaitShare * blend.lead);
    this.posture.apply(pose, body, weight * this.postureShare, survey);
    if (this.legShare === 0 || !blend) return;
    if (isGrounded) footwork.step(body, blend, isFresh);
    if (isFresh) this.legs.restart();
    this.legs.apply(pose, body, weight * MathUtils.smoothstep(this.legShare, 0, 1), isGrounded);
  }
}

const ease = (share: number, goal: number, seconds: number): number =>
  MathUtils.clamp(goal, share - seconds / GIVING, share + seconds / TAKING);
