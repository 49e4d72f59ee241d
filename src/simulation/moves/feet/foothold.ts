import { Vector3 } from 'three';
import { Spot, type Terrain } from '../terrain.js';

/** The ground between the character and a foothold is followed in strides this long, in metres. */
const PACE = 0.25;
const MOST_PACES = 16;
/** Two points are on one surface if each is this near the other's plane, in metres. */
const EVEN = 0.025;
/** And if the cosine between their normals is above this. */
const SMOOTH = 0.94;
const EDGE_SEARCHES = 5;
// As shares of the length from the ankle to the ball.
export const HEEL = -0.5;
export const TIP = 1.5;
const MARGIN = 0.15;
/** A foot changes its mind about a tread only if the other is nearer by this much. */
const LOYALTY = 0.5;

const probe = /* @__PURE__ */ new Vector3();
const stride = /* @__PURE__ */ new Vector3();
const heel = /* @__PURE__ */ new Spot();
const tip = /* @__PURE__ */ new Spot();
const seen = /* @__PURE__ */ new Spot();

/** Finds where a foot can stand near a wanted place: wholly on one tread, and never on a wall or over a drop. */
export class FootholdFinder {
  /** The ground that the character will have walked on to get there. */
  private readonly path = new Spot();

  constructor(readonly terrain: Terrain) {}

  /**
   * `wanted` is under the ankle, at any height, and `toBall` is level. `previous` is the height along up that was
   * chosen last time, or NaN.
   */
  find(wanted: Vector3, toBall: Vector3, previous: number, out: Spot): void {
    const { up } = this.terrain.controller;
    this.walkTo(wanted);
    const hasHeel = this.look(wanted, toBall, HEEL, heel);
    const hasTip = this.look(wanted, toBall, TIP, tip);
    let shift = 0;
    if (!hasHeel && !hasTip) out.copy(this.path).normal.copy(up);
    else if (
      hasHeel &&
      hasTip &&
      Math.abs(heel.heightOf(tip.point, up)) < EVEN &&
      heel.normal.dot(tip.normal) > SMOOTH
    )
      this.bridge(out);
    else {
      const edge = this.findEdge(wanted, toBall, hasHeel);
      const climbs = !hasHeel || (hasTip && tip.point.dot(up) > heel.point.dot(up));
      // The heel or the tip may hang over an edge, but must keep out of a riser.
      const back = Math.min(0, edge - (climbs ? TIP : 1 + MARGIN));
      const forth = Math.max(0, edge - (climbs ? -MARGIN : HEEL));
      const bias =
        LOYALTY *
        Math.sign(Math.abs(tip.point.dot(up) - previous) - Math.abs(heel.point.dot(up) - previous) || 0);
      const staysBack = !hasTip || (hasHeel && -back < forth + bias);
      shift = staysBack ? back : forth;
      out.copy(staysBack ? heel : tip);
    }
    probe.copy(wanted).addScaledVector(toBall, shift);
    out.point.copy(probe.addScaledVector(up, -out.heightOf(probe, up)));
  }

  /** Follows the ground from under the capsule, so that neither a table nor the floor above is taken for a step. */
  private walkTo(wanted: Vector3): void {
    const { ground, up } = this.terrain.controller;
    const { path } = this;
    path.point.copy(ground.point);
    path.collider = ground.collider;
    stride.subVectors(wanted, path.point).projectOnPlane(up);
    const paces = Math.min(Math.ceil(stride.length() / PACE), MOST_PACES);
    stride.divideScalar(paces);
    for (let pace = 1; pace < paces && this.look(path.point, stride, 1, seen); pace++) path.copy(seen);
  }

  private look(from: Vector3, direction: Vector3, distance: number, out: Spot): boolean {
    const { up, tuning } = this.terrain.controller;
    probe.copy(from).addScaledVector(direction, distance);
    probe.addScaledVector(up, this.path.point.dot(up) - probe.dot(up));
    const reach = Math.max(tuning.stepHeight, PACE) + PACE / 2;
    return this.terrain.ground(probe, reach, reach, out);
  }

  /** The plane on which both the heel and the tip rest. */
  private bridge(out: Spot): void {
    out
      .copy(heel)
      .normal.add(tip.normal)
      .projectOnPlane(stride.subVectors(tip.point, heel.point))
      .normalize();
  }

  /** Where the heel's surface ends, in lengths of `toBall` from the ankle. */
  private findEdge(wanted: Vector3, toBall: Vector3, hasHeel: boolean): number {
    const { up } = this.terrain.controller;
    let behind = HEEL;
    let ahead = TIP;
    for (let search = 0; search < EDGE_SEARCHES; search++) {
      const middle = (behind + ahead) / 2;
      const found = this.look(wanted, toBall, middle, seen);
      const isHeels = hasHeel ? found && Math.abs(heel.heightOf(seen.point, up)) < EVEN / 4 : !found;
      if (isHeels) behind = middle;
      else ahead = middle;
    }
    return (behind + ahead) / 2;
  }
}
