import { DirectionalLight, Matrix4, Vector3 } from 'three';

/** In shadow ranges: how far the sun stands from what it lights. Anything farther up casts no shadow. */
const DISTANCE = 4;
/** In texels of the shadow map. Less leaves stripes on slopes, and more parts a shadow from its feet. */
const NORMAL_BIAS = 2;

const direction = /* @__PURE__ */ new Vector3();
const centre = /* @__PURE__ */ new Vector3();
const basis = /* @__PURE__ */ new Matrix4();

export function createSun(): DirectionalLight {
  const sun = new DirectionalLight(0xfff0d8, 2.4);
  sun.position.set(0.65, 1, -0.6);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.radius = 2;
  return sun;
}

/** Centres the sun's shadows on a point, and keeps the direction that it shines in. */
export function centreShadows(sun: DirectionalLight, point: Vector3, range: number): void {
  const { camera, mapSize } = sun.shadow;
  const texel = (2 * range) / mapSize.x;
  direction.subVectors(sun.position, sun.target.position).setLength(DISTANCE * range);
  // By whole texels, or the edge of every shadow would shimmer as the hero moves.
  basis.lookAt(direction, centre.set(0, 0, 0), camera.up);
  centre.copy(point).applyMatrix4(basis.transpose()).divideScalar(texel).round().multiplyScalar(texel);
  sun.target.position.copy(centre.applyMatrix4(basis.transpose()));
  sun.position.addVectors(centre, direction);
  sun.target.updateMatrixWorld();
  if (camera.right === range) return;

  Object.assign(camera, { left: -range, right: range, bottom: -range, top: range });
  Object.assign(camera, { near: 0, far: 2 * DISTANCE * range }).updateProjectionMatrix();
  sun.shadow.normalBias = NORMAL_BIAS * texel;
}
