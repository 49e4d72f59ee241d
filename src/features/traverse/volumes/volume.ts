import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Matrix4, Quaternion, Triangle, Vector3, type Object3D } from 'three';
import { collectTriangles, describeValue, type App } from '../../../core/index.js';

/** The options that `addWater` and `addLadder` share. */
export interface VolumeOptions {
  /**
   * The body that carries it. Default: the body of an object that it is inside of and that `sim.follow` moves.
   * With neither, it is wherever the object is on each tick.
   */
  body?: RigidBody;
}

const UNIT = /* @__PURE__ */ new Vector3(1, 1, 1);

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const scale = /* @__PURE__ */ new Vector3();
const next = /* @__PURE__ */ new Matrix4();

function poseOf(body: RigidBody, out: Matrix4): Matrix4 {
  position.copy(body.translation(position));
  rotation.copy(body.rotation(rotation));
  return out.compose(position, rotation.normalize(), UNIT);
}

/** An object's triangles in world space. `caller` is the function that the user called. */
export function trianglesOf(caller: string, object3d: Object3D): Triangle[] {
  if (!object3d?.isObject3D)
    throw new TypeError(`${caller}() got ${describeValue(object3d)}. Give a mesh, or a group of them.`);
  const triangles = collectTriangles(object3d).flatMap(({ origin, vertices, indices }) => {
    const corner = (at: number): Vector3 => new Vector3().fromArray(vertices, 3 * indices[at]).add(origin);
    return Array.from(
      { length: indices.length / 3 },
      (_, index) => new Triangle(corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)),
    );
  });
  if (triangles.length > 0) return triangles;
  const name = object3d.name ? `"${object3d.name}"` : 'the object';
  throw new Error(`${caller}() found no triangles in ${name}. Add its meshes first, or wait for it to load.`);
}

/** Where an object is on the tick. An object that follows a body is placed only in frames, so the body is asked. */
export class Placement {
  readonly matrix = new Matrix4();
  readonly inverse = new Matrix4();
  private body: RigidBody | undefined;
  private readonly fromBody = new Matrix4();
  private readonly followers;
  private followersSeen = 0;

  constructor(
    { world }: App,
    private readonly object3d: Object3D,
    body: RigidBody | undefined,
  ) {
    if (body !== undefined && (typeof body?.linvel !== 'function' || !body.isValid()))
      throw new TypeError(
        `The option "body" is ${describeValue(body)}. Give a RigidBody that is in the world.`,
      );
    this.followers = world.with('follow', 'object3d').connect();
    object3d.updateWorldMatrix(true, false);
    if (body) this.bind(body, poseOf(body, next));
    this.refresh();
  }

  refresh(): void {
    const { body, object3d } = this;
    if (!body && this.followers.size !== this.followersSeen) this.findBody();
    if (!this.body) object3d.updateWorldMatrix(true, false);
    else if (!this.body.isValid()) return;
    if (this.body) poseOf(this.body, next).multiply(this.fromBody);
    else next.copy(object3d.matrixWorld);
    if (!next.equals(this.matrix)) this.inverse.copy(this.matrix.copy(next)).invert();
  }

  private findBody(): void {
    const { entities } = this.followers;
    this.followersSeen = entities.length;
    this.object3d.updateWorldMatrix(true, false);
    for (let above: Object3D | null = this.object3d; above; above = above.parent) {
      const follower = entities.find(({ object3d }) => object3d === above);
      if (!follower) continue;
      above.matrixWorld.decompose(position, rotation, scale);
      return this.bind(follower.follow.body, next.compose(position, rotation, UNIT));
    }
  }

  private bind(body: RigidBody, pose: Matrix4): void {
    this.body = body;
    this.fromBody.copy(pose).invert().multiply(this.object3d.matrixWorld);
  }
}

/** The waters or the ladders of a simulation. An id is the place in the order of adding, so set-up code gives the same. */
export class Volumes<Volume extends { readonly placement: Placement }> {
  readonly byId: (Volume | undefined)[] = [];

  /** Returns its remover. */
  add(volume: Volume): () => void {
    const id = this.byId.push(volume) - 1;
    return () => void (this.byId[id] = undefined);
  }

  refresh(): void {
    for (const volume of this.byId) volume?.placement.refresh();
  }
}
