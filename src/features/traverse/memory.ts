import { Vector3 } from 'three';

/** What a character remembers from one move to the next. Its members' names are those of saved state. */
export class Memory {
  /** The last mode that an event told of, or the empty string. */
  announced = '';
  /** Those that it has used since it last stood, swam or held on. */
  airJumps = 0;
  hasDashedInAir = false;
  /** Seconds until it may dash again, and until it may catch a ledge or a ladder. */
  dashWait = 0;
  grabWait = 0;
  /** The normals of the walls that it has last run along and jumped off since then. Each wall gives one of each. */
  readonly ranWall = new Vector3();
  readonly jumpedWall = new Vector3();
  isInWater = false;
  isSubmerged = false;

  /** It stands, swims or holds on. */
  recover(): void {
    this.airJumps = 0;
    this.hasDashedInAir = false;
    this.ranWall.set(0, 0, 0);
    this.jumpedWall.set(0, 0, 0);
  }
}
