import { Frustum, Matrix4, Vector3, type Camera, type Sphere } from 'three';
import type { Frame } from './frame.js';
import { isInFrustum } from './spheres.js';

/** Seconds that IK takes to fade fully in or out. */
const IK_FADE = 0.3;
const NEVER = -1;

/** How much of a character's pose is worth making. */
export class Detail {
  /** It is posed in one frame of this many. */
  interval = 1;
  isOnScreen = true;
  wantsIk = true;
  /** What the weights of corrections are multiplied by. */
  ik = 1;
  private posedFrame = NEVER;

  /** `phase` spreads characters of one interval over its frames. */
  constructor(
    private readonly frame: Frame,
    private readonly phase: number,
  ) {}

  get isPosed(): boolean {
    return this.posedFrame !== NEVER;
  }

  /** Whether its pose is not that of the last frame presented. */
  get isStale(): boolean {
    return this.posedFrame === NEVER || (this.frame.skipsPoses && this.posedFrame !== this.frame.count);
  }

  /** Whether its pose is too old to be drawn. */
  get isDue(): boolean {
    if (!this.isStale) return false;
    const { count } = this.frame;
    const { interval, posedFrame } = this;
    return posedFrame === NEVER || count - posedFrame >= interval || (count + this.phase) % interval === 0;
  }

  get isPosedThisFrame(): boolean {
    return this.posedFrame === this.frame.count;
  }

  get wasPosedLastFrame(): boolean {
    return this.posedFrame === NEVER || this.posedFrame === this.frame.count - 1;
  }

  notePosed(): void {
    this.posedFrame = this.frame.count;
  }

  forgetPose(): void {
    this.posedFrame = NEVER;
  }

  makeFull(): void {
    this.interval = 1;
    this.isOnScreen = this.wantsIk = true;
  }

  fadeIk(seconds: number): void {
    const change = seconds / IK_FADE;
    this.ik = this.wantsIk ? Math.min(1, this.ik + change) : Math.max(0, this.ik - change);
  }
}

/** Sizes are a character's height as a share of the picture's. */
export interface DetailRules {
  readonly camera: Camera | readonly Camera[];
  readonly fullRateSize: number;
  readonly ikSize: number;
  readonly maxInterval: number;
}

const toClip = /* @__PURE__ */ new Matrix4();

/** What one camera sees in this frame. */
class Viewpoint {
  readonly frustum = new Frustum();
  readonly eye = new Vector3();
  /** The share of the picture's height that a metre takes: at a metre away, if there is perspective. */
  zoom = 0.5;
  hasPerspective = true;

  constructor(private readonly camera: Camera) {}

  update(): void {
    const { camera } = this;
    camera.updateWorldMatrix(true, false);
    const { projectionMatrix, matrixWorld, matrixWorldInverse, coordinateSystem, reversedDepth } = camera;
    toClip.multiplyMatrices(projectionMatrix, matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(toClip, coordinateSystem, reversedDepth);
    this.eye.setFromMatrixPosition(matrixWorld);
    this.zoom = Math.abs(projectionMatrix.elements[5]) / 2;
    this.hasPerspective = projectionMatrix.elements[11] !== 0;
  }
}

/** Where a character is in the world. */
export interface Figure {
  /** Round its feet, and wide enough for any pose. */
  readonly sphere: Sphere;
  height: number;
}

/** Gives characters their detail, by how large they are to the cameras. */
export class DetailJudge {
  private readonly viewpoints: Viewpoint[];

  constructor(readonly rules: DetailRules) {
    this.viewpoints = [rules.camera].flat().map((camera) => new Viewpoint(camera));
  }

  readCameras(): void {
    for (let index = 0; index < this.viewpoints.length; index++) this.viewpoints[index].update();
  }

  judge({ sphere, height }: Figure, detail: Detail): void {
    const { viewpoints, rules } = this;
    // Off screen, its size still says how well to pose it for a shadow or a mirror.
    let size = 0;
    let isOnScreen = false;
    for (let index = 0; index < viewpoints.length; index++) {
      const { frustum, eye, zoom, hasPerspective } = viewpoints[index];
      const { x, y, z } = sphere.center;
      const distance = hasPerspective ? Math.sqrt((x - eye.x) ** 2 + (y - eye.y) ** 2 + (z - eye.z) ** 2) : 1;
      size = Math.max(size, (height * zoom) / distance);
      isOnScreen ||= isInFrustum(sphere, frustum);
    }
    detail.isOnScreen = isOnScreen;
    detail.wantsIk = isOnScreen && size >= rules.ikSize;
    const wanted = size < rules.fullRateSize ? Math.ceil(rules.fullRateSize / size) : 1;
    detail.interval = Math.min(rules.maxInterval, wanted) | 0;
  }
}
