import { Mesh, Sphere } from 'three';

// Before three 0.186 a renderer does not ask a mesh whether it is in view. It reads `frustumCulled`, and if that is
// true, it at once tests `boundingSphere`. So on those versions the read of the first decides the second.

/** The mesh whose `frustumCulled` was just read, and the sphere that it is to be tested by. */
let asked: Mesh | undefined;
const steered = /* @__PURE__ */ new WeakSet<Mesh>();
const answer = /* @__PURE__ */ new Sphere();
/** It stands for `answer` until a renderer has copied it. */
const oneRead = /* @__PURE__ */ Object.create(answer, {
  radius: { get: () => ((asked = undefined), answer.radius) },
}) as Sphere;

/** Call as `frustumCulled` gives true. `choose` writes a sphere in the mesh's space, or returns false for its own. */
export function steerCulling(mesh: Mesh, choose: (sphere: Sphere) => boolean): void {
  asked = undefined;
  if (!choose(answer)) return;
  asked = mesh;
  if (steered.has(mesh)) return;
  steered.add(mesh);
  const own = Object.defineProperty(
    {},
    'sphere',
    Object.getOwnPropertyDescriptor(mesh, 'boundingSphere') ?? { writable: true },
  ) as { sphere?: Sphere };
  Object.defineProperty(mesh, 'boundingSphere', {
    get: () => (asked === mesh ? oneRead : own.sphere),
    set: (sphere: Sphere) => (own.sphere = sphere),
  });
}

/** Call before a ray reads a mesh's bounds, since others than renderers may read `frustumCulled`. */
export function stopSteering(): void {
  asked = undefined;
}

/** Whether renderers call `intersectsFrustum`, and so need no steering. */
export const asksMeshes = (): boolean => 'intersectsFrustum' in Mesh.prototype;
