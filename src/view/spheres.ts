import type { Frustum, Matrix4, Sphere } from 'three';

// three has all of these. Its versions hand numbers from call to call, each of which is garbage where V8 does not
// inline the call, and these run for every character on every frame.

export function moveSphere(sphere: Sphere, { elements: m }: Matrix4, out: Sphere): Sphere {
  const { x, y, z } = sphere.center;
  out.center.x = m[0] * x + m[4] * y + m[8] * z + m[12];
  out.center.y = m[1] * x + m[5] * y + m[9] * z + m[13];
  out.center.z = m[2] * x + m[6] * y + m[10] * z + m[14];
  const largestSquaredScale = Math.max(
    m[0] * m[0] + m[1] * m[1] + m[2] * m[2],
    m[4] * m[4] + m[5] * m[5] + m[6] * m[6],
    m[8] * m[8] + m[9] * m[9] + m[10] * m[10],
  );
  out.radius = sphere.radius * Math.sqrt(largestSquaredScale);
  return out;
}

export function isInFrustum({ center, radius }: Sphere, frustum: Frustum): boolean {
  for (let side = 0; side < 6; side++) {
    const { normal, constant } = frustum.planes[side];
    if (normal.x * center.x + normal.y * center.y + normal.z * center.z + constant < -radius) return false;
  }
  return true;
}

/** Makes `sphere` the smallest that holds both. */
export function growSphere(sphere: Sphere, other: Sphere): void {
  const { center } = sphere;
  const x = other.center.x - center.x;
  const y = other.center.y - center.y;
  const z = other.center.z - center.z;
  const distance = Math.sqrt(x * x + y * y + z * z);
  if (distance + other.radius <= sphere.radius) return;
  if (distance + sphere.radius <= other.radius) return void sphere.copy(other);
  const radius = (distance + sphere.radius + other.radius) / 2;
  const share = (radius - sphere.radius) / distance;
  center.x += share * x;
  center.y += share * y;
  center.z += share * z;
  sphere.radius = radius;
}
