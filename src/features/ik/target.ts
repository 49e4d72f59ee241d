import { Matrix4, Vector3, type Object3D, type Quaternion, type Vector3Like } from 'three';
import {
  describeValue,
  isFiniteVector,
  type AnySimulation,
  type Character,
  type Pose,
} from '../../core/index.js';
import { Correction, type CorrectionOptions, type Corrector } from './correction.js';

/** A point in world space or an object, either of which is read afresh in each frame. */
export type PoseTarget = Vector3Like | Object3D;

const place = /* @__PURE__ */ new Vector3();
const world = /* @__PURE__ */ new Matrix4();
const jointMatrix = /* @__PURE__ */ new Matrix4();

export const isObject3D = (target: unknown): target is Object3D =>
  (target as Partial<Object3D> | null)?.isObject3D === true;

/** A target, and the last finite place at which it was seen. */
export class TargetTracker {
  target: PoseTarget | null = null;
  private readonly position = new Vector3();

  constructor(
    private readonly entity: Character,
    target: PoseTarget | null,
  ) {
    this.set(target);
  }

  set(target: PoseTarget | null): void {
    if (target !== null && !isObject3D(target) && !isFiniteVector(target))
      throw new TypeError(
        `The target is ${describeValue(target)}. Give a finite point, an Object3D or null.`,
      );
    this.target = target;
    this.see(isObject3D(target) ? target.getWorldPosition(place) : target);
  }

  /** `pose` is the one that is being made for the tracker's character. */
  read(pose: Pose): Vector3 {
    const { target } = this;
    if (!isObject3D(target)) return this.see(target);
    return this.see(
      this.placeOwn(target, pose) ? place.setFromMatrixPosition(world) : target.getWorldPosition(place),
    );
  }

  readRotation(target: Object3D, pose: Pose, out: Quaternion): Quaternion {
    if (!this.placeOwn(target, pose)) return target.getWorldQuaternion(out);
    world.decompose(place, out, place);
    return out;
  }

  private see(position: Vector3Like | null): Vector3 {
    return isFiniteVector(position) ? this.position.copy(position) : this.position;
  }

  /**
   * If the target hangs from one of the character's own bones, it writes `world` from the new pose and returns true.
   * The bones themselves still show the last pose.
   */
  private placeOwn(target: Object3D, pose: Pose): boolean {
    const view = this.entity.characterView!;
    let bone: Object3D | null = target;
    while (bone && view.jointOf(bone) < 0) bone = bone.parent;
    if (!bone) return false;
    world.identity();
    for (let node = target; node !== bone; node = node.parent!) {
      if (node.matrixAutoUpdate) node.updateMatrix();
      world.premultiply(node.matrix);
    }
    world.premultiply(pose.getMatrix(view.jointOf(bone), jointMatrix));
    return true;
  }
}

/** A correction that turns or reaches towards something. */
export class TargetCorrection extends Correction {
  /** @internal */
  constructor(
    sim: AnySimulation,
    entity: Character,
    createCorrector: () => Corrector,
    options: CorrectionOptions,
    private readonly tracker: TargetTracker,
  ) {
    super(sim, entity, createCorrector, options);
  }

  /** It may move, or be replaced. With null, the correction fades out until it has one again. */
  get target(): PoseTarget | null {
    return this.tracker.target;
  }

  set target(target: PoseTarget | null) {
    this.tracker.set(target);
    this.wake();
  }

  /** @internal */
  protected override goal(): number {
    return this.target ? super.goal() : 0;
  }
}
