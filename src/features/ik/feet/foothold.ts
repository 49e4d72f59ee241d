import { MathUtils, Vector3 } from 'three';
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
/** A heel that comes down a step needs more room than it takes up. */
const HEEL_ROOM = -0.85;
const MARGIN = 0.15;
/** A foot changes its mind about a tread only if the other is nearer by this much. */
const LOYALTY = 0.5;

const probe = /* @__PURE__ */ new Vector3();
const stride = /* @__PURE__ */ new Vector3();
const heel = /* @__PURE__ */ new Spot();
const tip = /* @__PURE__ */ new Spot();
const beyond = /* @__PURE__ */ new Spot();
const seen = /* @__PURE__ */ new Spot();

// The heel or the tip may hang over an edge, but must keep out of a riser.
const roomBehind = (isRiser: boolean): number => (isRiser ? -HEEL_ROOM : MARGIN);
const roomAhead = (isRiser: boolean): number => (isRiser ? TIP : 1 + MARGIN);

/** Finds where a foot can stand near a wanted place: wholly on one tread, and never on a wall or over a drop. */
export class FootholdFinder {
  /** The ground that the character will have walked on to get there. */
  private readonly path = new Spot();
  private hasBeyond = false;

  constructor(readonly terrain: Terrain) {}

  /**
   * `wanted` is under the ankle, at any height, and `toBall` is level. `previous` is the height along up that was
   * chosen last time, or NaN.
   */
  find(wanted: Vector3, toBall: Vector3, previous: number, out: Spot): void {
    const { up, sizeFactor } = this.terrain.controller;
    this.walkTo(wanted);
    const hasHeel = this.look(wanted, toBall, HEEL_ROOM, heel);
    const hasTip = this.look(wanted, toBall, TIP, tip);
    let shift = 0;
    if (!hasHeel && !hasTip) out.copy(this.path).normal.copy(up);
    else if (
      hasHeel &&
      hasTip &&
      Math.abs(heel.heightOf(tip.point, up)) < EVEN * sizeFactor &&
      heel.normal.dot(tip.normal) > SMOOTH
    )
      this.bridge(out);
    else shift = this.chooseTread(wanted, toBall, hasHeel, hasTip, previous, out);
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
    const paces = Math.min(
      Math.ceil(stride.length() / (PACE * this.terrain.controller.sizeFactor)),
      MOST_PACES,
    );
    stride.divideScalar(paces);
    for (let pace = 1; pace < paces && this.look(path.point, stride, 1, seen); pace++) path.copy(seen);
  }

  private look(from: Vector3, direction: Vector3, distance: number, out: Spot): boolean {
    const { up, settings, sizeFactor } = this.terrain.controller;
    probe.copy(from).addScaledVector(direction, distance);
    probe.addScaledVector(up, this.path.point.dot(up) - probe.dot(up));
    const reach = Math.max(settings.stepHeight, PACE * sizeFactor) + (PACE * sizeFactor) / 2;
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

  /** Writes the nearer of the two surfaces to `out`, and returns the shift onto it, in lengths of `toBall`. */
  private chooseTread(
    wanted: Vector3,
    toBall: Vector3,
    hasHeel: boolean,
    hasTip: boolean,
    previous: number,
    out: Spot,
  ): number {
    const { up } = this.terrain.controller;
    const edge = hasHeel
      ? this.findEdge(wanted, toBall, heel, HEEL_ROOM, TIP)
      : this.findEdge(wanted, toBall, tip, TIP, HEEL_ROOM);
    // A long foot can span three treads, and the one next to the heel's is wanted.
    if (hasHeel && this.hasBeyond) tip.copy(beyond);
    const heelHeight = heel.point.dot(up);
    const tipHeight = tip.point.dot(up);
    const climbs = !hasHeel || (hasTip && tipHeight > heelHeight);
    const bias = LOYALTY * Math.sign(Math.abs(tipHeight - previous) - Math.abs(heelHeight - previous) || 0);
    const staysBack =
      !hasTip ||
      (hasHeel && Math.max(roomAhead(climbs) - edge, 0) < Math.max(edge + roomBehind(!climbs), 0) + bias);
    out.copy(staysBack ? heel : tip);

    const span = (TIP - HEEL_ROOM) * (staysBack ? -1 : 1);
    const other = this.findEdge(wanted, toBall, out, edge, edge + span);
    const isRiser = this.hasBeyond && beyond.point.dot(up) > out.point.dot(up);
    const rear = Math.min(edge, other);
    const front = Math.max(edge, other);
    const least = rear + roomBehind(staysBack ? isRiser : !climbs);
    const most = front - roomAhead(staysBack ? climbs : isRiser);
    if (least <= most) return MathUtils.clamp(0, least, most);
    return MathUtils.clamp((least + most) / 2, rear + MARGIN, front - 1 - MARGIN);
  }

  /** Where a surface ends between two places, in lengths of `toBall` from the ankle. It notes what lies beyond. */
  private findEdge(wanted: Vector3, toBall: Vector3, surface: Spot, on: number, off: number): number {
    const { up, sizeFactor } = this.terrain.controller;
    this.hasBeyond = false;
    for (let search = 0; search < EDGE_SEARCHES; search++) {
      const middle = (on + off) / 2;
      const found = this.look(wanted, toBall, middle, seen);
      if (found && Math.abs(surface.heightOf(seen.point, up)) < (EVEN * sizeFactor) / 4) {
        on = middle;
        continue;
      }
      off = middle;
      this.hasBeyond = found;
      beyond.copy(seen);
    }
    return (on + off) / 2;
  }
}
