import type { World } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import { loadFields, saveFields, type SavedFields } from '../../../core/index.js';
import { Anchor } from '../../ik/index.js';
import { rotationOf, type Ledge } from './find-ledge.js';

const SAVED = { position: 'position', rotation: 'rotation' };

/** The frame of an edge, which goes wherever its collider does. `alpha` is as for an `Anchor`. */
export class LedgeFrame {
  readonly anchor: Anchor;
  /** On the collider. */
  private readonly position = new Vector3();
  private readonly rotation = new Quaternion();

  constructor(physics: World) {
    this.anchor = new Anchor(physics);
  }

  attach(ledge: Ledge, up: Vector3, dt: number): this {
    this.anchor.attach(ledge.collider, dt);
    this.anchor.toLocal(this.position.copy(ledge.point), 1);
    this.anchor.rotationAt(1, this.rotation).invert().multiply(rotationOf(ledge, up));
    return this;
  }

  save(): SavedFields {
    return { ...saveFields(this, SAVED), anchor: this.anchor.save() };
  }

  load(saved: SavedFields): void {
    loadFields(this, SAVED, saved);
    this.anchor.load(saved.anchor as SavedFields);
  }

  rotationAt(alpha: number, out: Quaternion): Quaternion {
    return this.anchor.rotationAt(alpha, out).multiply(this.rotation);
  }

  toWorld(point: Vector3, alpha: number): Vector3 {
    return this.anchor.toWorld(point.applyQuaternion(this.rotation).add(this.position), alpha);
  }
}
