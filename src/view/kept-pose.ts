import { Block } from '../animation/kernel/block.js';
import { getKernel } from '../animation/kernel/kernel.js';
import type { Rig } from '../animation/rig/rig.js';

/** A character's own copy of its presented pose, for its bones to read. */
export class KeptPose {
  /** The matrices, and then the local pose, where a batch can write them. */
  readonly block: Block;
  private localsView: Float32Array = new Float32Array(0);
  private walked = new Float32Array(0);

  constructor(private readonly rig: Rig) {
    this.block = new Block(rig.nodes.length * 16 + rig.restPose.length);
  }

  /** Starts with each joint's matrix in model space. */
  get matrices(): Float32Array {
    return this.block.floats;
  }

  get locals(): Float32Array {
    // A view is emptied when the kernel's memory grows.
    if (this.localsView.length === 0)
      this.localsView = this.block.floats.subarray(this.rig.nodes.length * 16);
    return this.localsView;
  }

  /** Copies the pose whose hierarchy was last walked. */
  take(): this {
    const { stack, nodes } = this.rig;
    if (this.walked.length === 0)
      this.walked = new Float32Array(getKernel().memory.buffer, stack.modelsAddress, nodes.length * 16);
    this.locals.set(stack.result);
    this.matrices.set(this.walked);
    return this;
  }
}
