import { Quaternion, Vector3 } from 'three';

/** Where a wrist or an ankle goes, in world space. */
export class LimbGoal {
  readonly point = new Vector3();
  readonly rotation = new Quaternion();
  /** Where the knee points, or zero to leave it as the clip has it. */
  readonly bulge = new Vector3();
  weight = 0;
}

/** What a move asks of the drawn body in one frame, in world space. */
export class Stance {
  /** The body is moved so that the middle between these joints is at `place`. They are -1 to leave it where it is. */
  joint = -1;
  otherJoint = -1;
  readonly place = new Vector3();
  /** Turns the whole body, and then all that is above the spine. */
  readonly turn = new Quaternion();
  readonly bend = new Quaternion();
  /** Left, then right. */
  readonly hands = [new LimbGoal(), new LimbGoal()];
  readonly feet = [new LimbGoal(), new LimbGoal()];
  readonly limbs = [...this.hands, ...this.feet];
  /** The body moves, rather than let a hand fall short. */
  hangsByHands = false;

  pin(joint: number, place: Vector3, otherJoint = joint): void {
    this.joint = joint;
    this.otherJoint = otherJoint;
    this.place.copy(place);
  }

  clear(): this {
    this.joint = this.otherJoint = -1;
    this.turn.identity();
    this.bend.identity();
    this.hangsByHands = false;
    for (const limb of this.limbs) {
      limb.weight = 0;
      limb.bulge.set(0, 0, 0);
    }
    return this;
  }
}
