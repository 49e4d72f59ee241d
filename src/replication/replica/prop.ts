import { RigidBodyType, type RigidBody } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import type { Entity } from '../../core/components.js';
import { readBody } from '../../core/follow.js';
import { FLAG, hasFlag } from '../motion.js';
import { stateOf } from '../sample.js';
import type { Track } from './track.js';

/** Per second: how quickly a prop that was simulated here closes its gap to the server's. */
const SHARPNESS = 8;

/** In seconds. The server's copy of a push is shown within this long. */
const PUSH_LAG = 1;
/** In metres. The prediction of a push is dropped when the server's prop is this far from all of its recent path. */
const FARTHEST_OFF_PATH = 0.75;
/** In m/s. A slower prop is at rest. */
const SLOWEST = 0.1;

const UNTURNED = /* @__PURE__ */ new Quaternion();
const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();

/** A body that goes where the server's went. It is kinematic, so that it carries and blocks characters. */
export class RemoteProp {
  readonly body: RigidBody;
  private readonly ownType: RigidBodyType;
  private readonly gap = { position: new Vector3(), rotation: new Quaternion() };
  private localFor = 0;
  /** Where it has lately been, while a push is predicted. */
  private path: Vector3[] = [];
  private shownSpeed = 0;
  private readonly shown = new Vector3();

  constructor(
    private readonly follow: NonNullable<Entity['follow']>,
    private readonly track: Track,
  ) {
    this.body = follow.body;
    this.ownType = this.body.bodyType();
    this.body.setBodyType(RigidBodyType.KinematicPositionBased, true);
  }

  get position(): Vector3 {
    return this.follow.position;
  }

  get isPushed(): boolean {
    return this.path.length > 0;
  }

  /** Only one at rest is where the server has it now, so only then can a prediction start from here. */
  get isLooseAtRest(): boolean {
    const { body, track, gap } = this;
    const isSettled = this.localFor <= 0 && this.shownSpeed < SLOWEST && gap.position.length() < 0.05;
    return isSettled && !!stateOf(track.from.sample!).loose && body.isValid() && body.isEnabled();
  }

  get isSliding(): boolean {
    return this.isPushed && position.copy(this.body.linvel(position)).length() > SLOWEST;
  }

  simulateFor(seconds: number): void {
    if (this.localFor <= 0) this.body.setBodyType(RigidBodyType.Dynamic, true);
    this.localFor = Math.max(this.localFor, seconds);
    this.path = [];
  }

  /** Simulates it here until it has come to rest, and the server's has had time to. */
  push(): void {
    const { path } = this;
    this.simulateFor(PUSH_LAG);
    this.path = path.length > 0 ? path : [this.follow.position.clone()];
  }

  cut(): void {
    const { body, follow, track } = this;
    this.gap.position.set(0, 0, 0);
    this.gap.rotation.identity();
    body.setTranslation(track.readPosition(position), true);
    body.setRotation(track.readRotation(rotation), true);
    readBody(follow);
  }

  /** Call just before Rapier steps. */
  move(dt: number): void {
    const { body, track, gap, follow } = this;
    if (!body.isValid()) return;
    const isEnabled = !hasFlag(track.from.sample!.motion, FLAG.disabled);
    if (isEnabled !== body.isEnabled()) body.setEnabled(isEnabled);
    track.readPosition(position);
    track.readRotation(rotation);
    this.shownSpeed = this.shown.distanceTo(position) / dt;
    this.shown.copy(position);
    if (this.localFor > 0) {
      if (this.isPushed && !this.isOnPath(dt)) this.localFor = 0;
      if ((this.localFor -= dt) > 0) return;
      this.path = [];
      body.setBodyType(RigidBodyType.KinematicPositionBased, true);
      gap.position.subVectors(follow.position, position);
      gap.rotation.copy(rotation).invert().premultiply(follow.rotation);
    }
    const left =
      gap.position.lengthSq() + 1 - Math.abs(gap.rotation.w) < 1e-9 ? 0 : Math.exp(-SHARPNESS * dt);
    position.add(gap.position.multiplyScalar(left));
    rotation.premultiply(gap.rotation.slerp(UNTURNED, 1 - left));
    body.setNextKinematicTranslation(position);
    body.setNextKinematicRotation(rotation);
  }

  private isOnPath(dt: number): boolean {
    const { path, shown } = this;
    path.push(this.follow.position.clone());
    if (path.length > PUSH_LAG / dt) path.shift();
    return path.some((point) => point.distanceTo(shown) < FARTHEST_OFF_PATH);
  }

  release(): void {
    if (this.body.isValid()) this.body.setBodyType(this.ownType, true);
  }
}
