import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Pose, Rig } from '../../../core/index.js';
import { restRotation } from '../../ik/index.js';
import type { LegBuild } from '../gaits/build.js';

/** The ankle comes no nearer to the hip than this share of the leg's length. */
const FOLDED = 0.22;
const EXACT = 1e-4;

const matrix = /* @__PURE__ */ new Matrix4();
const line = /* @__PURE__ */ new Vector3();
const hinge = /* @__PURE__ */ new Vector3();
const bulge = /* @__PURE__ */ new Vector3();
const newThigh = /* @__PURE__ */ new Vector3();
const newShin = /* @__PURE__ */ new Vector3();
const vector = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const thighRotation = /* @__PURE__ */ new Quaternion();
const shinRotation = /* @__PURE__ */ new Quaternion();
const twist = /* @__PURE__ */ new Quaternion();

/** In world space. */
interface FootPose {
  readonly ankle: Vector3;
  readonly rotation: Quaternion;
  readonly toes: Quaternion;
  readonly toBall: Vector3;
}

/** Poses a leg from where its ankle is and which way its knee points, whatever its clips had it do. */
export class LegSolver {
  /** As `read` found them, in world space. */
  readonly hip = new Vector3();
  length = 0;
  private readonly thigh = new Vector3();
  private readonly shin = new Vector3();
  /** The axis that the knee folds about, in the frames of the thigh and of the shin. */
  private readonly hinges: Vector3[];
  /** For a foot that does not hang from the shin: where it belongs, in the shin's frame. */
  private readonly shinEnd: Vector3;
  private readonly joints: number[];
  private readonly posed: Quaternion[];

  constructor(
    rig: Rig,
    private readonly leg: LegBuild,
  ) {
    const [hip, knee, ankle] = [leg.hip, leg.knee, leg.ankle].map((joint) => rig.restPosition(joint));
    this.hinges = [leg.hip, leg.knee].map((joint, bone) => {
      const along = bone === 0 ? knee.clone().sub(hip) : ankle.clone().sub(knee);
      return new Vector3(1, 0, 0)
        .projectOnPlane(along.normalize())
        .applyQuaternion(restRotation(rig, joint).invert());
    });
    this.shinEnd = ankle.applyMatrix4(matrix.copy(rig.restMatrices[leg.knee]).invert());
    this.joints = [leg.hip, leg.knee, leg.ankle, leg.toes].filter((joint) => joint >= 0);
    this.posed = this.joints.map(() => new Quaternion());
  }

  read(pose: Pose): void {
    const { leg, hip, thigh, shin } = this;
    pose.getPosition(leg.hip, hip);
    thigh.setFromMatrixPosition(pose.getMatrix(leg.knee, matrix));
    if (leg.isAttached) pose.getPosition(leg.ankle, shin);
    else shin.copy(this.shinEnd).applyMatrix4(matrix);
    shin.sub(thigh);
    thigh.sub(hip);
    this.length = thigh.length() + shin.length();
  }

  /** `left` is the axis for the knee to fold about. `hip` must be up to date. */
  solve(pose: Pose, foot: FootPose, left: Vector3, weight: number): void {
    const { leg, joints, posed } = this;
    if (weight < 1) for (let at = 0; at < joints.length; at++) pose.getLocalRotation(joints[at], posed[at]);
    line.subVectors(foot.ankle, this.hip);
    hinge.crossVectors(bulge.crossVectors(line, left).normalize(), line).normalize();
    this.fold();
    pose.getRotation(leg.hip, thighRotation);
    pose.getRotation(leg.knee, shinRotation);
    pose.setRotation(leg.hip, aim(thighRotation, this.thigh, newThigh, this.hinges[0]));
    pose.setRotation(leg.knee, aim(shinRotation, this.shin, newShin, this.hinges[1]));
    pose.setRotation(leg.ankle, foot.rotation);
    if (leg.toes >= 0) pose.setRotation(leg.toes, foot.toes);
    for (let at = 0; weight < 1 && at < joints.length; at++)
      pose.setLocalRotation(joints[at], posed[at].slerp(pose.getLocalRotation(joints[at], turn), weight));
    this.bringAnkle(pose, weight);
    if (leg.toes >= 0) this.bring(pose, leg.toes, pose.getPosition(leg.ankle, line).add(foot.toBall), weight);
  }

  /** Brings `line` within the leg's reach, and writes the two bones that span it. */
  private fold(): void {
    const upper = Math.sqrt(this.thigh.lengthSq());
    const lower = this.length - upper;
    const asked = Math.sqrt(line.lengthSq()) || 1;
    const span = Math.min(Math.max(asked, FOLDED * this.length, 1.01 * Math.abs(upper - lower)), this.length);
    const along = (upper * upper - lower * lower + span * span) / (2 * span);
    newThigh.copy(line).multiplyScalar(along / asked);
    newThigh.addScaledVector(bulge, Math.sqrt(Math.max(upper * upper - along * along, 0)));
    newShin.subVectors(line.multiplyScalar(span / asked), newThigh);
  }

  /** A foot that hangs from the root has not come all the way. */
  private bringAnkle(pose: Pose, weight: number): void {
    const { ankle, knee, isAttached } = this.leg;
    if (!isAttached)
      return pose.setPosition(ankle, vector.copy(this.shinEnd).applyMatrix4(pose.getMatrix(knee, matrix)));
    this.bring(pose, ankle, line.add(this.hip), weight);
  }

  /** Stretched bones shear what hangs from them, so a turn alone leaves it off its place. It writes to `place`. */
  private bring(pose: Pose, joint: number, place: Vector3, weight: number): void {
    const miss = place.sub(pose.getPosition(joint, vector));
    if (miss.lengthSq() > (EXACT * this.length) ** 2)
      pose.setPosition(joint, vector.addScaledVector(miss, weight ** 8));
  }
}

/** Turns a bone from one direction to another, and then about itself until its own hinge is `hinge`. */
function aim(rotation: Quaternion, from: Vector3, to: Vector3, ownHinge: Vector3): Quaternion {
  rotation.premultiply(turn.setFromUnitVectors(vector.copy(from).normalize(), to.normalize()));
  vector.copy(ownHinge).applyQuaternion(rotation);
  const cosine = vector.dot(hinge);
  return rotation.premultiply(twist.setFromAxisAngle(to, Math.atan2(vector.cross(hinge).dot(to), cosine)));
}
