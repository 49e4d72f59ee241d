import {
  Matrix4,
  Quaternion,
  Vector3,
  type Camera,
  type PerspectiveCamera,
  type QuaternionLike,
} from 'three';

const corner = /* @__PURE__ */ new Vector3();
const toParent = /* @__PURE__ */ new Matrix4();
const parentRotation = /* @__PURE__ */ new Quaternion();

const isPerspective = (camera: Camera): camera is PerspectiveCamera =>
  (camera as Partial<PerspectiveCamera>).isPerspectiveCamera === true;

/** The radius of the ball round a camera that holds its near plane. */
export function nearPlaneRadius(camera: Camera): number {
  if (!isPerspective(camera)) return 0;
  const halfHeight = (camera.near * Math.tan((camera.fov * Math.PI) / 360)) / camera.zoom;
  return corner.set(halfHeight * camera.aspect, halfHeight, camera.near).length();
}

/** Puts a camera at a pose in world space, whatever its parent. */
export function placeCamera(camera: Camera, position: Vector3, rotation: QuaternionLike): void {
  camera.position.copy(position);
  camera.quaternion.copy(rotation);
  if (camera.parent) {
    camera.quaternion.premultiply(camera.parent.getWorldQuaternion(parentRotation).invert());
    camera.position.applyMatrix4(toParent.copy(camera.parent.matrixWorld).invert());
  }
  camera.updateMatrixWorld();
}

/** Gives a camera a field of view for a while, and remembers the one that is the game's. */
export class FieldOfView {
  private own = 0;
  private given = NaN;
  private from = 0;

  constructor(private readonly camera: Camera) {}

  /** A blend begins from what the camera has now. */
  hold(): void {
    if (isPerspective(this.camera)) this.from = this.camera.fov;
  }

  /** Sets it to `wanted` degrees, or with null to the game's, less the share of a blend that is `left`. */
  apply(wanted: number | null, left: number): void {
    const { camera } = this;
    if (!isPerspective(camera)) return;
    if (camera.fov !== this.given) this.own = camera.fov;
    const goal = wanted ?? this.own;
    this.given = goal + (this.from - goal) * left;
    if (camera.fov === this.given) return;
    camera.fov = this.given;
    camera.updateProjectionMatrix();
  }
}

const fitted = /* @__PURE__ */ new WeakMap<Camera, number>();

/** Sets a camera's aspect to the element's, unless anyone else has changed it from three's default. */
export function fitAspect(camera: Camera, element: HTMLElement): void {
  const ours = fitted.get(camera) ?? 1;
  if (!isPerspective(camera) || camera.aspect !== ours) return;
  const aspect = element.clientWidth / element.clientHeight;
  if (aspect === ours || !(aspect > 0 && aspect < Infinity)) return;
  fitted.set(camera, (camera.aspect = aspect));
  camera.updateProjectionMatrix();
}
