import { getKernel } from '../animation/kernel/kernel.js';
import type { Rig } from '../animation/rig/rig.js';

/** A character's own copy of its presented pose, for its bones to read. */
export class KeptPose {
  readonly locals: Float32Array;
  /** Each joint's matrix in model space. */
  readonly matrices: Float32Array;
  private walked = new Float32Array(0);

  constructor(private readonly rig: Rig) {
    this.locals = new Float32Array(rig.restPose.length);
    this.matrices = new Float32Array(rig.nodes.length * 16);
  }

  /** Copies the pose whose hierarchy was last walked. */
  take(): this {
    const { stack } = this.rig;
    // A view is emptied when the kernel's memory grows.
    if (this.walked.length === 0)
      this.walked = new Float32Array(getKernel().memory.buffer, stack.modelsAddress, this.matrices.length);
    this.locals.set(stack.result);
    this.matrices.set(this.walked);
    return this;
  }
}
