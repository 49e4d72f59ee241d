import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Pose } from '../../index.js';
import { Boom } from './boom.js';
import { Obstacles } from './obstacles.js';
import type { Rig, Shot } from './rig.js';
import type { CameraSettings } from './settings.js';
import { closed } from './smoothing.js';
import type { Subject } from './subject.js';

/** In character heights: the bob and sway that the eye ignores, and the farthest that it is ever left from the head. */
const [SLACK, LEASH] = [0.035, 0.09];
/** How quickly the eye finds the middle of that bob. */
const CENTRING_SHARPNESS = 0.6;
/** How far the eyes are from the head's joint to the top of the head. */
const EYE_LEVEL = 0.4;
/** In character heights: how far the eye is ahead of that joint, and how much more as it looks down past the chest. */
const [AHEAD, CRANING] = [0.06, 0.07];
/** A cartoon counts as this many heads tall for that, since its face and chest are far out. */
const HEADS_TALL = 3.5;
/** After every other pose step, so that it sees the head as it is drawn. */
const LAST = Number.MAX_SAFE_INTEGER;

const point = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

function keepWithin(follower: Vector3, leader: Vector3, reach: number): void {
  if (follower.distanceTo(leader) > reach) follower.sub(leader).setLength(reach).add(leader);
}

/** Looks out of the drawn head, wherever a pose has put that, but without its bob. */
export class Eye implements Rig {
  readonly distance = 0;
  readonly opacity = 1;
  /** From the head's joint to its top, in metres. */
  headSize = 0;
  /** The head, and three stages of smoothing it, from the feet and in the character's frame. */
  private readonly head = new Vector3();
  private readonly slack = new Vector3();
  private readonly smooth = new Vector3();
  private readonly steady = new Vector3();
  private hasHead = false;
  private hadHead = false;
  private removeStep: (() => void) | undefined;
  private readonly boom: Boom;

  constructor(
    private readonly subject: Subject,
    private readonly settings: CameraSettings,
  ) {
    this.boom = new Boom(new Obstacles(subject, settings));
  }

  /** Starts or stops reading the subject's head. Other modes should not pay for that. */
  watch(isWatching: boolean): void {
    const { sim, entity } = this.subject;
    this.removeStep?.();
    this.hasHead = false;
    this.removeStep =
      isWatching && entity.characterView ? sim.addPoseStep(entity, this.readHead, LAST) : undefined;
  }

  place({ feet, up, rotation, position, radius, seconds, cuts }: Shot): void {
    const { subject, settings, steady } = this;
    const { controller } = subject.entity;
    const { height } = controller.settings;
    if (!this.hasHead) this.head.set(0, settings.lookHeight * subject.height, 0);
    this.steadyHead(cuts || this.hasHead !== this.hadHead ? Number.MAX_VALUE : seconds, height);
    this.hadHead = this.hasHead;
    point.copy(steady).applyQuaternion(subject.getRotation(turn));

    // The head may be through a wall, so it is reached from inside the capsule, unless that is being carried.
    const margin = Math.min(Math.max(controller.radius, 1.1 * radius), subject.height / 2);
    const level = MathUtils.clamp(point.dot(controller.up), margin, subject.height - margin);
    if (controller.enabled) position.copy(controller.up).multiplyScalar(level);
    else position.copy(point);
    if (this.hasHead) {
      const ahead =
        (AHEAD + CRANING * Math.max(Math.sin(settings.pitch), 0)) *
        Math.max(height, HEADS_TALL * this.headSize);
      point.addScaledVector(offset.crossVectors(up, offset.set(1, 0, 0).applyQuaternion(rotation)), ahead);
      point.addScaledVector(up, EYE_LEVEL * this.headSize);
    }
    offset.subVectors(point, position);
    this.boom.extend(
      position.add(feet),
      offset,
      radius,
      cuts ? 1 : closed(settings.returnSharpness, seconds),
    );
  }

  private steadyHead(seconds: number, height: number): void {
    const { head, slack, smooth, steady } = this;
    // In short steps, so that the stages add up alike at any frame rate.
    const steps = Math.min(Math.ceil(240 * seconds), 16);
    const share = closed(this.settings.sharpness, seconds / steps);
    for (let step = 0; step < steps; step++) {
      keepWithin(slack.lerp(head, closed(CENTRING_SHARPNESS, seconds / steps)), head, SLACK * height);
      steady.lerp(smooth.lerp(slack, share), share);
    }
    if (seconds === Number.MAX_VALUE) steady.copy(smooth.copy(head));
    keepWithin(smooth, head, LEASH * height);
    keepWithin(steady, head, LEASH * height);
    // Left behind as the body leans into a run, it would look down the neck.
    steady.z = Math.max(steady.z, head.z - SLACK * height);
  }

  private readonly readHead = (pose: Pose): void => {
    const { rig, modelMatrix } = pose;
    this.hasHead = rig.head >= 0;
    if (!this.hasHead) return;
    pose.getPosition(rig.head, this.head).sub(this.subject.getFeet(point));
    this.head.applyQuaternion(this.subject.getRotation(turn).invert());
    const above = rig.height - point.setFromMatrixPosition(rig.restMatrices[rig.head]).y;
    this.headSize = Math.max(above, 0) * modelMatrix.getMaxScaleOnAxis();
  };
}
