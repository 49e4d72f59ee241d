import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import type { Character, Pose } from '../../core/index.js';
import { modelNodeOf, type ModelNode } from '../springs/index.js';

/** A node of the asset that another turns, as a sleeve follows an arm. */
export interface ConstraintDefinition {
  readonly kind: 'roll' | 'aim' | 'rotation';
  readonly node: Object3D;
  readonly source: Object3D;
  /** The one that it rolls about or aims, in its own space. */
  readonly axis: Vector3;
  readonly weight: number;
  /** It reads something that swings, so it must run again after the springs. */
  followsSprings: boolean;
}

const turn = /* @__PURE__ */ new Quaternion();
const other = /* @__PURE__ */ new Quaternion();
const from = /* @__PURE__ */ new Vector3();
const to = /* @__PURE__ */ new Vector3();
const matrix = /* @__PURE__ */ new Matrix4();

/** One character's run of a node constraint. */
export class Constraint {
  private readonly node: ModelNode;
  private readonly parent: ModelNode;
  private readonly source: ModelNode;
  private readonly rest: Quaternion;
  private readonly fromSourceRest: Quaternion;

  constructor(
    entity: Character,
    readonly definition: ConstraintDefinition,
  ) {
    const { node, source } = definition;
    [this.node, this.parent, this.source] = [node, node.parent!, source].map((one) =>
      modelNodeOf(entity, one),
    );
    this.rest = node.quaternion.clone().normalize();
    this.fromSourceRest = source.quaternion.clone().normalize().invert();
  }

  apply(pose: Pose): void {
    const { kind, weight } = this.definition;
    if (kind === 'aim') this.aim(pose);
    else if (kind === 'roll') this.roll(pose);
    else this.source.getLocalRotation(pose, turn).premultiply(this.fromSourceRest);
    this.node.setLocalRotation(pose, other.identity().slerp(turn, weight).premultiply(this.rest));
  }

  /** Sets `turn` to the shortest one from rest that points the axis at the source. */
  private aim(pose: Pose): void {
    to.setFromMatrixPosition(this.source.getMatrix(pose, matrix));
    to.applyMatrix4(this.parent.getMatrix(pose, matrix).invert()).sub(this.node.getLocal(pose).position);
    to.applyQuaternion(other.copy(this.rest).invert());
    // A pose that scales the parent to nothing leaves no direction.
    if (to.lengthSq() > 0) turn.setFromUnitVectors(this.definition.axis, to.normalize());
    else turn.identity();
  }

  /** Sets `turn` to the source's turn from rest, as this node's axes have it, less all but its twist about the axis. */
  private roll(pose: Pose): void {
    const { axis } = this.definition;
    this.source.getLocalRotation(pose, turn).multiply(this.fromSourceRest);
    turn.multiply(this.rest).premultiply(other.copy(this.rest).invert());
    turn.premultiply(other.setFromUnitVectors(from.copy(axis).applyQuaternion(turn), axis));
  }
}
