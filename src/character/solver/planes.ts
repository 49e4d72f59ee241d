import { Vector3 } from 'three';

const MOST_PLANES = 16;
const SLACK = 1e-10;
/** Planes that meet at a smaller squared sine than this are parallel. */
const PARALLEL = 1e-10;

const wanted = new Vector3();
const across = new Vector3();
const crease = new Vector3();

/** A few half-spaces, each the vectors v with normal·v ≥ least. */
export class Planes {
  count = 0;
  private readonly normals = Array.from({ length: MOST_PLANES }, () => new Vector3());
  private readonly least = new Float64Array(MOST_PLANES);

  clear(): void {
    this.count = 0;
  }

  add(normal: Vector3, least = 0): void {
    if (this.count === MOST_PLANES) return;
    this.normals[this.count].copy(normal);
    this.least[this.count++] = least;
  }

  /**
   * Moves `vector` to the nearest one that is in every half-space. If there is none, it zeroes it and returns
   * false. Whenever a plane rejects the answer so far, the new answer must lie on that plane.
   */
  project(vector: Vector3): boolean {
    wanted.copy(vector);
    for (let plane = 0; plane < this.count; plane++) {
      if (this.lack(plane, vector) <= SLACK || this.projectOnPlane(plane, vector)) continue;
      vector.set(0, 0, 0);
      return false;
    }
    return true;
  }

  private lack(plane: number, vector: Vector3): number {
    return this.least[plane] - this.normals[plane].dot(vector);
  }

  private projectOnPlane(plane: number, vector: Vector3): boolean {
    const normal = this.normals[plane];
    for (let other = -1; other < plane; other++) {
      if (other >= 0 && this.lack(other, vector) <= SLACK) continue;
      vector.copy(wanted).addScaledVector(normal, this.lack(plane, wanted));
      if (other < 0) continue;
      across.copy(this.normals[other]).addScaledVector(normal, -normal.dot(this.normals[other]));
      if (across.lengthSq() < PARALLEL) {
        if (this.lack(other, vector) > Math.sqrt(PARALLEL)) return false;
        continue;
      }
      vector.addScaledVector(across, this.lack(other, vector) / across.lengthSq());
      if (!this.slideAlongCrease(crease.crossVectors(normal, across).normalize(), other, vector))
        return false;
    }
    return true;
  }

  private slideAlongCrease(direction: Vector3, planeCount: number, vector: Vector3): boolean {
    let least = -Infinity;
    let most = Infinity;
    for (let plane = 0; plane < planeCount; plane++) {
      const rate = this.normals[plane].dot(direction);
      const lack = this.lack(plane, vector);
      if (rate * rate < PARALLEL) {
        if (lack > Math.sqrt(PARALLEL)) return false;
      } else if (rate > 0) least = Math.max(least, lack / rate);
      else most = Math.min(most, lack / rate);
    }
    vector.addScaledVector(direction, Math.min(Math.max(0, least), most));
    return least <= most + SLACK;
  }
}
