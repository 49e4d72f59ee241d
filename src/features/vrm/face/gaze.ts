import { Euler, Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import type { Character, Pose } from '../../../core/index.js';
import { closedShare, gazes, type TargetTracker } from '../../ik/index.js';
import { modelNodeOf, type ModelNode } from '../../springs/index.js';
import type { RangeMap } from './range-map.js';

/** Per second. Eyes are quicker than the head, and so lead it. */
const SHARPNESS = 30;
/** A smaller share of a target is none, so that the face comes exactly to rest. */
const LEAST_SHARE = 1e-3;

/** How an asset's eyes show a gaze. Rotations are those at rest, in model space. */
export interface GazeDefinition extends Record<'inner' | 'outer' | 'down' | 'up', RangeMap> {
  readonly head: Object3D;
  readonly headRest: Quaternion;
  /** Between the eyes, in the head's space. */
  readonly origin: Vector3;
  /** `outward` is the sign of a yaw away from the nose. Empty if expressions show the gaze. */
  readonly eyes: readonly { node: Object3D; outward: number; parentRest: Quaternion }[];
  /** The expressions for left, right, down and up. -1 for one that does not show it. */
  readonly looks: readonly number[];
}

const matrix = /* @__PURE__ */ new Matrix4();
const line = /* @__PURE__ */ new Vector3();
const angles = /* @__PURE__ */ new Euler(0, 0, 0, 'YXZ');
const turn = /* @__PURE__ */ new Quaternion();
const fromRest = /* @__PURE__ */ new Quaternion();

/** Where one character's eyes look: in radians from the front of its face, to its left and down. */
export class Gaze {
  private clipYaw = 0;
  private clipPitch = 0;
  private targetYaw = 0;
  private targetPitch = 0;
  /** How far a target has the eyes, and not the clips. */
  private share = 0;
  private wasTurned = false;
  private readonly head: ModelNode;
  private readonly eyes: ModelNode[];

  constructor(
    private readonly entity: Character,
    private readonly definition: GazeDefinition,
    private readonly ownTarget: TargetTracker,
  ) {
    this.head = modelNodeOf(entity, definition.head);
    this.eyes = definition.eyes.map(({ node }) => modelNodeOf(entity, node));
  }

  /** Adds a playing clip's gaze, which is a quaternion, for the next `apply`. */
  addClip(rotation: ArrayLike<number>, weight: number): void {
    angles.setFromQuaternion(turn.fromArray(rotation).normalize());
    this.clipYaw += weight * angles.y || 0;
    this.clipPitch += weight * angles.x || 0;
  }

  /** Turns the eyes, or adds to the `weights` of the expressions that do. */
  apply(pose: Pose, seconds: number, weights: Float64Array): void {
    const { inner, outer, down, up, eyes, looks } = this.definition;
    this.follow(pose, seconds);
    const yaw = this.clipYaw + (this.targetYaw - this.clipYaw) * this.share;
    const pitch = this.clipPitch + (this.targetPitch - this.clipPitch) * this.share;
    this.clipYaw = this.clipPitch = 0;
    const isTurned = yaw !== 0 || pitch !== 0;
    if (!isTurned && !this.wasTurned) return;
    this.wasTurned = isTurned;

    for (let side = 0; side < looks.length; side++) {
      const angle = (side < 2 ? yaw : pitch) * (side % 2 === 0 ? 1 : -1);
      if (looks[side] >= 0) weights[looks[side]] += (side < 2 ? outer : side === 2 ? down : up).map(angle);
    }
    for (let index = 0; index < eyes.length; index++) {
      const { outward, parentRest } = eyes[index];
      const aside = outward * (outer.map(outward * yaw) - inner.map(-outward * yaw));
      turn.setFromEuler(angles.set(down.map(pitch) - up.map(-pitch), aside, 0));
      turn.multiply(parentRest).premultiply(fromRest.copy(parentRest).invert());
      this.eyes[index].setLocalRotation(pose, turn.multiply(this.eyes[index].getLocal(pose).quaternion));
    }
  }

  /** Follows the avatar's own target, or else that of `lookAt`. */
  private follow(pose: Pose, seconds: number): void {
    const { ownTarget, definition } = this;
    const look = gazes.get(this.entity);
    const wanted = ownTarget.target ? pose.ikWeight : (look?.correction.influence ?? 0);
    const closed = closedShare(SHARPNESS, seconds);
    if (wanted > 0) {
      line.copy((ownTarget.target ? ownTarget : look!.tracker).read(pose));
      line.applyMatrix4(this.head.getMatrix(pose, matrix).invert()).sub(definition.origin);
      const { x, y, z } = line.applyQuaternion(definition.headRest);
      // Eyes that had no target have no old angles to leave.
      const change = this.share === 0 ? 1 : closed;
      this.targetYaw += (Math.atan2(x, z) - this.targetYaw) * change || 0;
      this.targetPitch += (Math.atan2(-y, Math.sqrt(x * x + z * z)) - this.targetPitch) * change || 0;
    }
    this.share += (wanted - this.share) * closed;
    if (wanted === 0 && this.share < LEAST_SHARE) this.share = 0;
  }
}
