import { Quaternion, type Vector3 } from 'three';
import { Anchor } from '../anchor.js';
import type { AnySimulation } from '../subject.js';
import { rotationOf, type Ledge } from './find-ledge.js';

/** The frame of an edge, which goes wherever its collider does. `alpha` is as for an `Anchor`. */
export class LedgeFrame {
  readonly anchor: Anchor;
  /** On the collider. */
  private readonly position: Vector3;
  private readonly rotation: Quaternion;

  constructor({ physics, dt }: AnySimulation, ledge: Ledge, up: Vector3) {
    this.anchor = new Anchor(physics);
    this.anchor.attach(ledge.collider, dt);
    this.position = this.anchor.toLocal(ledge.point.clone(), 1);
    this.rotation = this.anchor.rotationAt(1, new Quaternion()).invert().multiply(rotationOf(ledge, up));
  }

  rotationAt(alpha: number, out: Quaternion): Quaternion {
    return this.anchor.rotationAt(alpha, out).multiply(this.rotation);
  }

  toWorld(point: Vector3, alpha: number): Vector3 {
    return this.anchor.toWorld(point.applyQuaternion(this.rotation).add(this.position), alpha);
  }
}
