import {
  BufferAttribute,
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  type Color,
  type Vector3Like,
} from 'three';

const FIRST_CAPACITY = 1024;

/** Coloured line segments in world space, written anew for each frame and drawn in one call. */
export class Lines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  private written = 0;

  constructor(name: string, depthTest: boolean) {
    const options = {
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
      fog: false,
    };
    super(new BufferGeometry(), new LineBasicMaterial({ ...options, depthTest }));
    this.name = name;
    this.frustumCulled = false;
    this.renderOrder = Number.MAX_SAFE_INTEGER;
    this.reserve(FIRST_CAPACITY);
    this.finish();
  }

  /** The game's own rays must not find debug lines. */
  override raycast(): void {}

  begin(): void {
    this.written = 0;
  }

  segment(from: Vector3Like, to: Vector3Like, color: Color): void {
    this.vertex(from, color);
    this.vertex(to, color);
  }

  /** Every two vertices make a segment. */
  vertex({ x, y, z }: Vector3Like, { r, g, b }: Color): void {
    if (this.written === this.geometry.attributes.position.count) this.reserve(2 * this.written);
    this.geometry.attributes.position.setXYZ(this.written, x, y, z);
    this.geometry.attributes.color.setXYZ(this.written++, r, g, b);
  }

  finish(): void {
    const { position, color } = this.geometry.attributes;
    position.needsUpdate = color.needsUpdate = true;
    this.geometry.setDrawRange(0, this.written);
    this.visible = this.written > 0;
  }

  free(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  /** A renderer cannot resize a buffer that it has uploaded, so the geometry is replaced. */
  private reserve(vertices: number): void {
    const old = this.geometry;
    this.geometry = new BufferGeometry();
    for (const name of ['position', 'color']) {
      const values = new Float32Array(3 * vertices);
      if (old.hasAttribute(name)) values.set(old.attributes[name].array);
      this.geometry.setAttribute(name, new BufferAttribute(values, 3));
    }
    old.dispose();
  }
}
