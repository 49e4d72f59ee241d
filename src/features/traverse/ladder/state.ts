import { MathUtils, Vector3 } from 'three';
import { loadFields, saveFields } from '../../../core/index.js';
import { Hold } from '../hold.js';
import type { Traverser } from '../traverser.js';
import { Route } from './route.js';

/** In cycles from the first step onto the top: where getting off begins, and where it ends. */
export const [TOP_START, TOP_END] = [-1.4, 0.7];

const route = /* @__PURE__ */ new Route();

/** The state of both modes on a ladder. Its frame is the ladder's. */
export class LadderState extends Hold {
  /** The ladder's id, the row of rungs, 1 or -1 for its side, and the metres along the rungs from their middle. */
  ladder = 0;
  row = 0;
  side = 1;
  offset = 0;
  /** See `Route`. */
  cycle = 0;
  previousCycle = 0;
  /** 1 if it last went up, and -1 if down. */
  direction = 1;
  /** Down the rails, in m/s. */
  slideSpeed = 0;
  /** How far the hands and feet have gone from the rungs to the rails, from 0 to 1. */
  onRails = 0;
  previousOnRails = 0;
  /** The first step that is onto the top, and where it stands there. */
  topStep = 0;
  readonly top = new Vector3();

  /** Undefined once the ladder is gone. The next call reuses the object. */
  route({ course, build }: Traverser): Route | undefined {
    const rungs = course.ladders.byId[this.ladder]?.rows[this.row];
    return rungs && route.set(rungs, this.side, this.offset, build);
  }

  /** In cycles from the first step onto the top. */
  beyondTop(cycle: number): number {
    return cycle - this.topStep / 2;
  }

  /** How much of getting off is done, from 0 to 1. */
  get topShare(): number {
    return MathUtils.clamp(MathUtils.inverseLerp(TOP_START, TOP_END, this.beyondTop(this.cycle)), 0, 1);
  }

  /** Takes over from the other of the two modes. */
  copy(other: LadderState): this {
    const names = Object.keys(other);
    loadFields(this, names, { ...saveFields(other, names), age: 0 });
    return this;
  }

  followLadder(traverser: Traverser, dt: number): void {
    const ladder = traverser.course.ladders.byId[this.ladder];
    this.rememberFrame();
    ladder?.placement.refresh();
    ladder?.readFrame(this.position, this.rotation);
    this.pullCapsule(traverser, dt);
  }
}
