import { checkNumber } from '../../core/index.js';

/** How chains swing. Change them at any time. They are VRM's, and look alike on a body of any size. */
export class SwingSettings {
  private ownStiffness = 1.5;
  private ownDrag = 0.25;
  private ownGravity = 0.2;

  /** How hard a bone returns to its pose: 0.3 is limp, and 4 barely sways. Default 1.5. */
  get stiffness(): number {
    return this.ownStiffness;
  }

  set stiffness(stiffness: number) {
    this.ownStiffness = checkNumber('stiffness', stiffness, 0, 1000);
  }

  /** The share of its speed that a bone loses in 1/60 s, from 0 to 1. More settles sooner, and trails farther. Default 0.25. */
  get drag(): number {
    return this.ownDrag;
  }

  set drag(drag: number) {
    this.ownDrag = checkNumber('drag', drag, 0, 1);
  }

  /** How hard a bone is pulled down. As much as `stiffness` makes a level bone droop by 45°. Default 0.2. */
  get gravity(): number {
    return this.ownGravity;
  }

  set gravity(gravity: number) {
    this.ownGravity = checkNumber('gravity', gravity, -1000, 1000);
  }
}
