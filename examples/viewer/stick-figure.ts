import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from 'three';
import type { Character } from 'surefoot';

/** Draws the bones of a character that has no mesh, such as a BVH. */
export class StickFigure {
  readonly lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: '#10182a' }));
  private readonly ends: string[];
  private readonly points: Vector3[];

  constructor(private readonly hero: Character) {
    const { rig, humanoid } = hero.character;
    const { jointNames, parents } = rig;
    const top = humanoid ? rig.joint(humanoid.hips) : 0;
    this.ends = jointNames.flatMap((name, joint) =>
      name && parents[joint] >= top && jointNames[parents[joint]] ? [jointNames[parents[joint]], name] : [],
    );
    this.points = this.ends.map(() => new Vector3());
    this.lines.frustumCulled = false;
    hero.object3d.add(this.lines);
  }

  update(): void {
    this.ends.forEach((joint, end) => this.hero.animator.getJointPosition(joint, this.points[end]));
    this.lines.geometry.setFromPoints(this.points);
  }

  dispose(): void {
    this.lines.geometry.dispose();
    this.lines.material.dispose();
  }
}
