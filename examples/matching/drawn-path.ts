import type { Character } from 'surefoot';
import type { PathPoint } from 'surefoot/matching';
import { BoxGeometry, ConeGeometry, Group, Mesh, MeshBasicMaterial, Vector3 } from 'three';

const STROKE = new BoxGeometry(0.025, 0.002, 1).translate(0, 0, 0.5);
const ARROW = new ConeGeometry(0.07, 0.2, 4).rotateX(Math.PI / 2).scale(1, 0.02, 1);

const [from, to] = [new Vector3(), new Vector3()];

/** A line on the floor through the places that a character will come to, with an arrow for its facing at each. */
export class DrawnPath extends Group {
  private readonly material: MeshBasicMaterial;

  constructor(color: number, height: number) {
    super();
    this.material = new MeshBasicMaterial({ color });
    this.position.y = height;
  }

  draw({ object3d, transform }: Character, points: readonly PathPoint[]): void {
    while (this.children.length < 2 * points.length)
      this.add(new Mesh(STROKE, this.material), new Mesh(ARROW, this.material));
    from.copy(object3d.position).setY(0);
    points.forEach(({ position, facing }, index) => {
      const [stroke, arrow] = this.children.slice(2 * index);
      // The points are those of the last tick, and the picture is a little behind that.
      to.copy(position).sub(transform.position).add(object3d.position).setY(0);
      stroke.position.copy(from);
      stroke.rotation.y = Math.atan2(to.x - from.x, to.z - from.z);
      stroke.scale.z = Math.max(from.distanceTo(to), 1e-3);
      arrow.position.copy(to);
      arrow.rotation.y = Math.atan2(facing.x, facing.z);
      from.copy(to);
    });
  }
}
