import type { Object3D } from 'three';
import { Pose, type PoseStep } from '../animation/pose/pose.js';
import type { Rig } from '../animation/rig/rig.js';
import type { Detail } from './detail.js';
import type { Frame } from './frame.js';

/** The pose that steps are given for a frame. */
export class PresentedPose extends Pose {
  constructor(
    rig: Rig,
    readonly detail: Detail,
  ) {
    super(rig);
  }
}

/** What changes one character's pose after its animator has made it. */
export class PoseSteps {
  /** Lowest order first. The list is replaced, never changed, so that a step can remove itself. */
  private steps: readonly { step: PoseStep; order: number }[] = [];
  private readonly pose: PresentedPose;
  /** The frames' time when they last ran. */
  private ranAt = 0;
  private hasRun = false;

  constructor(
    rig: Rig,
    detail: Detail,
    private readonly frame: Frame,
  ) {
    this.pose = new PresentedPose(rig, detail);
  }

  get isEmpty(): boolean {
    return this.steps.length === 0;
  }

  /** Returns its remover. */
  add(step: PoseStep, order: number): () => void {
    if (this.isEmpty) this.ranAt = this.frame.time;
    const entry = { step, order };
    this.steps = [...this.steps, entry].sort((a, b) => a.order - b.order);
    return () => void (this.steps = this.steps.filter((other) => other !== entry));
  }

  /** Runs them on the pose that the rig's stack has just built. They are told of the time in any frames skipped. */
  run(model: Object3D, followsLastFrame: boolean): void {
    // Two calls, since choosing between the two numbers would box the frame's anew.
    if (followsLastFrame) this.runFor(model, this.frame.seconds);
    else this.runFor(model, this.frame.time - this.ranAt);
  }

  private runFor(model: Object3D, seconds: number): void {
    const { steps, pose, frame } = this;
    const { stack } = pose.rig;
    this.ranAt = frame.time;
    if (!this.hasRun) pose.detail.fadeIk(Infinity);
    pose.detail.fadeIk(seconds);
    this.hasRun = true;
    const wasHeld = stack.isHeld;
    stack.isHeld = true;
    try {
      model.updateWorldMatrix(true, false);
      pose.begin(model.matrixWorld, frame.alpha);
      for (let index = 0; index < steps.length; index++) steps[index].step(pose, seconds);
    } finally {
      stack.isHeld = wasHeld;
    }
  }
}
