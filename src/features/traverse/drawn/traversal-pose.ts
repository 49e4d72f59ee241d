import { Quaternion, Vector3 } from 'three';
import type { Pose } from '../../../core/index.js';
import { ORDER, type Corrector } from '../../ik/index.js';
import type { Joints } from '../body/build.js';
import type { Move, MoveState } from '../move.js';
import type { Traverser } from '../traverser.js';
import { LimbPose, type ModelFrame } from './limb-pose.js';
import { Stance } from './stance.js';

/** In seconds, as for a mode's clip. */
const USUAL_FADE = 0.2;
/** A move that is older than this when it is first drawn, in seconds, began unseen, and is drawn as it is by now. */
const JUST_BEGUN = 0.1;
const UNTURNED = /* @__PURE__ */ new Quaternion();

const stance = /* @__PURE__ */ new Stance();
const model: ModelFrame = {
  position: /* @__PURE__ */ new Vector3(),
  rotation: /* @__PURE__ */ new Quaternion(),
};
const place = /* @__PURE__ */ new Vector3();
const vector = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/** How the body is moved from where its clips have it: turned about its trunk, bent at the spine, and shifted. */
class Offset {
  readonly turn = new Quaternion();
  readonly bend = new Quaternion();
  readonly shift = new Vector3();
}

const asked = /* @__PURE__ */ new Offset();

/** What the corrector needs of the component. */
export interface Drawn {
  readonly traverser: Traverser | undefined;
  readonly move: Move | undefined;
  /** Nothing is left to draw. */
  rest(): void;
}

/**
 * Draws a body where its move has it. When the move changes, what the offset jumps by is added back and fades away,
 * as the clips do, so that clips whose origins are far apart still blend in place.
 */
export class TraversalPose implements Corrector {
  readonly kind = 'traversal';
  readonly order = ORDER.traversal;
  readonly isEssential = true;
  private readonly limbs: LimbPose[];
  private readonly last = new Offset();
  private readonly gap = new Offset();
  private move: Move | undefined;
  /** Seconds that the gap fades over, and those that are left. */
  private fade = USUAL_FADE;
  private left = 0;

  constructor(
    private readonly drawn: Drawn,
    private readonly joints: Joints,
  ) {
    this.limbs = [...joints.arms, ...joints.legs].map((limb) => new LimbPose(limb));
  }

  apply(pose: Pose, _weight: number, elapsed: number): void {
    const { traverser, move } = this.drawn;
    const state = move && (traverser?.entity.movementMode?.state as MoveState);
    const seconds = pose.cut ? Infinity : elapsed;
    pose.modelMatrix.decompose(model.position, model.rotation, vector);
    stance.clear();
    if (state) move.draw?.(traverser!, state, pose, stance);
    this.readOffset(pose);
    if (seconds === Infinity) this.restart(!!state && !pose.cut && state.age < JUST_BEGUN);
    else this.left = Math.max(this.left - seconds, 0);
    if (move !== this.move)
      this.noteGap(move, seconds < Infinity || (!!state && !pose.cut && state.age < JUST_BEGUN));
    this.moveBody(pose);

    const { limbs } = this;
    let weight = 0;
    for (let index = 0; index < limbs.length; index++) {
      limbs[index].follow(stance.limbs[index], model, seconds, state?.age ?? 0);
      weight += limbs[index].weight;
    }
    for (let side = 0; side < 2 && stance.hangsByHands; side++) {
      this.shiftBody(pose, limbs[side].shortfall(pose, model, place));
      this.last.shift.add(place);
    }
    for (const limb of limbs) limb.apply(pose, model);
    if (!move && this.left === 0 && weight === 0) this.drawn.rest();
  }

  private restart(isEntering: boolean): void {
    this.left = 0;
    if (!isEntering) return;
    this.move = undefined;
    this.last.turn.identity();
    this.last.bend.identity();
    this.last.shift.set(0, 0, 0);
  }

  /** Writes `asked`. */
  private readOffset(pose: Pose): void {
    asked.turn.copy(stance.turn);
    asked.bend.copy(stance.bend);
    asked.shift.set(0, 0, 0);
    if (stance.joint < 0) return;
    pose.getPosition(stance.joint, place).lerp(pose.getPosition(stance.otherJoint, vector), 0.5);
    pose.getPosition(this.joints.trunk, vector);
    asked.shift.subVectors(stance.place, place.sub(vector).applyQuaternion(stance.turn).add(vector));
  }

  private noteGap(move: Move | undefined, isSeen: boolean): void {
    const { gap, last } = this;
    this.fade = (move ?? this.move)?.traits.fade ?? USUAL_FADE;
    this.left = isSeen ? this.fade : 0;
    this.move = move;
    gap.turn.copy(asked.turn).invert().premultiply(last.turn);
    gap.bend.copy(asked.bend).invert().premultiply(last.bend);
    gap.shift.subVectors(last.shift, asked.shift);
  }

  private moveBody(pose: Pose): void {
    const { gap, last, joints } = this;
    const share = this.left / this.fade;
    last.turn.multiplyQuaternions(turn.slerpQuaternions(UNTURNED, gap.turn, share), asked.turn);
    last.bend.multiplyQuaternions(turn.slerpQuaternions(UNTURNED, gap.bend, share), asked.bend);
    last.shift.copy(asked.shift).addScaledVector(gap.shift, share);
    pose.rotate(joints.trunk, last.turn);
    pose.rotate(joints.spine, last.bend);
    this.shiftBody(pose, last.shift);
  }

  private shiftBody(pose: Pose, by: Vector3): void {
    pose.setPosition(this.joints.trunk, pose.getPosition(this.joints.trunk, vector).add(by));
  }
}
