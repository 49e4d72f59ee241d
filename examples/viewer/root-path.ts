import type { Vector3 } from 'three';
import { Color, InstancedMesh, Matrix4, MeshBasicMaterial, SphereGeometry } from 'three';
import type { Capsule, Clip } from 'surefoot';

const DOTS = 600;
/** In seconds between dots. */
const SPACING = 1 / 30;
const [AHEAD, BEHIND] = [new Color('#ff7a1a'), new Color('#27406b')];

/** Dots on the floor, evenly spaced in time: where the root has been, and where its clip will take it. */
export class RootPath {
  readonly dots = new InstancedMesh(new SphereGeometry(1, 6, 4), new MeshBasicMaterial(), DOTS);
  private readonly trail: Vector3[] = [];
  private readonly matrix = new Matrix4();

  constructor(private readonly radius: number) {
    this.dots.frustumCulled = false;
    this.dots.name = 'root path';
  }

  /** Call it once a tick. */
  record(position: Vector3, tick: number): void {
    if (tick % 2 !== 0 || this.trail.at(-1)?.equals(position)) return;
    if (this.trail.push(position.clone()) > DOTS / 2) this.trail.shift();
  }

  draw({ position, rotation }: Capsule['transform'], playing?: { clip: Clip; time: number }): void {
    this.dots.count = 0;
    for (const point of this.trail) this.add(point, BEHIND);
    if (!playing || playing.clip.motion.source === 'none') return;
    const { clip, time } = playing;
    const spacing = Math.max(SPACING, clip.duration / (DOTS / 2 - 2));
    // A clip that climbs starts each lap from the floor.
    const end = clip.motion.channels.height ? clip.duration : time + Math.max(clip.duration, 1);
    // On the clip's own beat, so that the dots stand still as the character walks along them.
    for (let at = Math.ceil(time / spacing) * spacing; at < end; at += spacing) {
      this.add(clip.motion.between(time, at).translation.applyQuaternion(rotation).add(position), AHEAD);
    }
  }

  dispose(): void {
    this.dots.removeFromParent().dispose();
    this.dots.geometry.dispose();
    this.dots.material.dispose();
  }

  private add(point: Vector3, color: Color): void {
    const { dots, radius } = this;
    dots.setMatrixAt(dots.count, this.matrix.makeScale(radius, radius, radius).setPosition(point));
    dots.setColorAt(dots.count++, color);
    dots.instanceMatrix.needsUpdate = dots.instanceColor!.needsUpdate = true;
  }
}
