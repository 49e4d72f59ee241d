import { CylinderGeometry, Group, Mesh, MeshBasicMaterial, SphereGeometry, type Vector3 } from 'three';

/** The line from a held limb to the pointer. It is a mesh, since WebGL draws lines only a pixel wide. */
export class Tether extends Group {
  private readonly cord: Mesh;

  constructor() {
    super();
    const material = new MeshBasicMaterial({ color: 0xe0177a, depthTest: false, transparent: true });
    this.cord = new Mesh(
      new CylinderGeometry(0.012, 0.012, 1, 6).translate(0, 0.5, 0).rotateX(Math.PI / 2),
      material,
    );
    this.add(this.cord, new Mesh(new SphereGeometry(0.05, 12, 8), material));
    Object.assign(this, { name: 'tether', visible: false });
  }

  stretch(pointer: Vector3, limb: Vector3): void {
    this.position.copy(pointer);
    this.lookAt(limb);
    this.cord.scale.z = pointer.distanceTo(limb);
  }
}
