import { RigidBodyType, type RigidBody } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import type { Entity } from '../../core/components.js';
import { readBody } from '../../core/follow.js';
import { FLAG, hasFlag } from '../motion.js';
import type { Track } from './track.js';

/** Per second: how quickly a prop that was simulated here closes its gap to the server's. */
const SHARPNESS = 8;

const UNTURNED = /* @__PURE__ */ new Quaternion();
const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();

/** A body that goes where the server's went. It is kinematic, so that it carries and blocks characters. */
export class RemoteProp {
  private readonly body: RigidBody;
  private readonly ownType: RigidBodyType;
  private readonly gap = { position: new Vector3(), rotation: new Quaternion() };
  private localFor = 0;

  constructor(
    private readonly follow: NonNullable<Entity['follow']>,
    private readonly track: Track,
  ) {
    this.body = follow.body;
    this.ownType = this.body.bodyType();
    this.body.setBodyType(RigidBodyType.KinematicPositionBased, true);
  }

  simulateFor(seconds: number): void {
    if (this.localFor <= 0) this.body.setBodyType(RigidBodyType.Dynamic, true);
    this.localFor = Math.max(this.localFor, seconds);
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
    if (this.localFor > 0) {
      if ((this.localFor -= dt) > 0) return;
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

  release(): void {
    if (this.body.isValid()) this.body.setBodyType(this.ownType, true);
  }
}
