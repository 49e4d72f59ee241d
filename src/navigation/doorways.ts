// Finds the narrow places of a navmesh, at which characters take turns.
import type { NavMesh } from 'recast-navigation';
import { Vector3 } from 'three';

/** In radii, on a navmesh that already keeps a radius from each wall: the widest doorway, and the widest for one file. */
const [WIDEST, SINGLE_FILE] = [12, 2.5];
/** In radii. Portals this near each other are of one doorway. */
const DEPTH = 5.5;

/** An edge between two polygons that reaches from wall to wall, as it is crossed one way. */
interface Portal {
  readonly middle: Vector3;
  /** Level, the way that it is crossed, and the longer the narrower it is. */
  readonly normal: Vector3;
  doorway: Doorway;
}

/** A door, a bridge or a corridor. */
interface Doorway {
  readonly id: number;
  width: number;
  readonly portals: Portal[];
}

/** How a path goes through a doorway, in the navmesh's space. */
export class Crossing {
  /** The doorway's id, or −1 if there is none ahead. */
  doorway = -1;
  /** Of the navmesh at its narrowest, in metres. */
  width = 0;
  /** Whether the path starts in it. */
  isInside = false;
  /** Where it goes in, and which way. */
  readonly entry = new Vector3();
  readonly inward = new Vector3();
  /** Which way it goes through, as a whole. */
  readonly direction = new Vector3();

  copy({ doorway, width, entry, inward, direction }: Crossing): void {
    Object.assign(this, { doorway, width });
    this.entry.copy(entry);
    this.inward.copy(inward);
    this.direction.copy(direction);
  }
}

/** The least distance between two parallel lines that hold a convex polygon. */
function widthOf(corners: readonly Vector3[]): number {
  const depths = corners.map((from, index) => {
    const normal = normalOf(from, corners[(index + 1) % corners.length]).normalize();
    return Math.max(...corners.map((corner) => Math.abs(normal.dot(corner) - normal.dot(from))));
  });
  return Math.min(...depths);
}

/** Out of a polygon that is wound as Recast winds them, and as long as the edge. */
const normalOf = (from: Vector3, to: Vector3): Vector3 => new Vector3(from.z - to.z, 0, to.x - from.x);

function join(doorway: Doorway, other: Doorway): void {
  if (doorway === other) return;
  doorway.width = Math.min(doorway.width, other.width);
  for (const portal of other.portals) doorway.portals.push(Object.assign(portal, { doorway }));
}

export class Doorways {
  /** By the polygon that they leave, and then the one that they enter. */
  private readonly portals = new Map<number, Map<number, Portal>>();
  /** The polygons that are too thin to pass in. */
  private readonly corridors = new Set<number>();

  constructor(
    navMesh: NavMesh,
    private readonly radius: number,
  ) {
    const tile = navMesh.getTile(0);
    const base = navMesh.getPolyRefBase(tile);
    const polygons = Array.from({ length: tile.header()!.polyCount() }, (_, index) => {
      const polygon = tile.polys(index);
      const count = polygon.vertCount();
      // A neighbour is its index plus one, and a wall is 0.
      return Array.from({ length: count }, (_, edge) => ({
        ends: [polygon.verts(edge), polygon.verts((edge + 1) % count)],
        neighbour: polygon.neis(edge) - 1,
      }));
    });
    const vertex = (index: number): Vector3 =>
      new Vector3(tile.verts(3 * index), tile.verts(3 * index + 1), tile.verts(3 * index + 2));
    const onWalls = new Set(polygons.flat().flatMap(({ ends, neighbour }) => (neighbour < 0 ? ends : [])));
    polygons.forEach((edges, index) => {
      const isThin = widthOf(edges.map(({ ends }) => vertex(ends[0]))) < SINGLE_FILE * radius;
      for (const { ends, neighbour } of edges) {
        if (neighbour >= 0 && ends.every((end) => onWalls.has(end)))
          this.addPortal(base + index, base + neighbour, vertex(ends[0]), vertex(ends[1]), isThin);
      }
      if (isThin && (this.portals.get(base + index)?.size ?? 0) > 1) this.corridors.add(base + index);
    });
  }

  /** How a run of polygons goes through the first doorway on it. */
  findCrossing(polygons: readonly number[]): Crossing {
    const out = new Crossing();
    const crossed = polygons.flatMap((from, index) => this.portals.get(from)?.get(polygons[index + 1]) ?? []);
    const first = crossed.at(0);
    if (!first) return out;
    out.doorway = first.doorway.id;
    out.width = first.doorway.width;
    out.isInside = this.corridors.has(polygons[0]) && this.portals.get(polygons[0])!.has(polygons[1]);
    out.entry.copy(first.middle);
    for (const { doorway, middle, normal } of crossed) {
      if (doorway !== first.doorway) break;
      out.direction.add(normal);
      if (middle.distanceTo(first.middle) < DEPTH * this.radius) out.inward.add(normal);
    }
    out.inward.normalize();
    return out;
  }

  private addPortal(from: number, to: number, start: Vector3, end: Vector3, isThin: boolean): void {
    const normal = normalOf(start, end);
    const width = normal.length();
    if (width > WIDEST * this.radius) return;
    const siblings = this.portals.get(from) ?? new Map<number, Portal>();
    const doorway = this.portals.get(to)?.get(from)?.doorway ?? {
      id: from * 2 ** 16 + (to % 2 ** 16),
      width,
      portals: [],
    };
    const portal = { middle: start.lerp(end, 0.5), normal: normal.divideScalar(width ** 2), doorway };
    doorway.portals.push(portal);
    for (const other of siblings.values()) {
      if (isThin || other.middle.distanceTo(portal.middle) < DEPTH * this.radius)
        join(other.doorway, portal.doorway);
    }
    this.portals.set(from, siblings.set(to, portal));
  }
}
