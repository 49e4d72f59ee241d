import type { Object3D } from 'three';
import { Pose, type PoseStep } from '../animation/pose/pose.js';
import type { Rig } from '../animation/rig/rig.js';
import { Listeners } from '../common/listeners.js';
import type { Detail } from './detail.js';
import type { Frame } from './frame.js';

/** What changes one character's pose after its animator has made it. */
export class PoseSteps {
  private readonly pose: Pose;
  /** The frames' time when they last ran, or undefined if they have yet to. */
  private ranAt: number | undefined;
  /** The count of the character's teleports and restores when they last ran. */
  private cuts = -1;

  constructor(
    rig: Rig,
    private readonly detail: Detail,
    private readonly frame: Frame,
    readonly list = new Listeners<PoseStep>(),
  ) {
    this.pose = new Pose(rig);
  }

  get isEmpty(): boolean {
    return this.list.isEmpty;
  }

  /** Returns its remover. */
  add(step: PoseStep, order: number): () => void {
    if (this.isEmpty) this.ranAt = undefined;
    return this.list.add(step, order);
  }

  /** Runs them on the pose that the rig's stack has just built. They are told of the time in any frames skipped. */
  run(model: Object3D, followsLastFrame: boolean, cuts: number): void {
    const { frame, ranAt } = this;
    if (this.cuts < 0) this.detail.fadeIk(Infinity);
    this.pose.cut = ranAt === undefined || cuts !== this.cuts;
    this.cuts = cuts;
    // Ticks that ran before there was any step are not theirs to catch up with.
    if (ranAt === undefined) this.runFor(model, Math.min(frame.seconds, frame.realSeconds));
    // Two calls, since choosing between the two numbers would box the frame's anew.
    else if (followsLastFrame) this.runFor(model, frame.seconds);
    else this.runFor(model, frame.time - ranAt);
  }

  private runFor(model: Object3D, seconds: number): void {
    const { pose, frame, detail } = this;
    const { entries } = this.list;
    const { stack } = pose.rig;
    this.ranAt = frame.time;
    detail.fadeIk(seconds);
    pose.ikWeight = detail.ik;
    pose.wantsIk = detail.wantsIk;
    const wasHeld = stack.isHeld;
    stack.isHeld = true;
    try {
      model.updateWorldMatrix(true, false);
      pose.begin(model.matrixWorld, frame.alpha);
      for (let index = 0; index < entries.length; index++) entries[index].listener?.(pose, seconds);
    } finally {
      stack.isHeld = wasHeld;
    }
  }
}
