import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import type { Character, JointTransform, Pose } from '../../core/index.js';
import type { Spring, SpringCollider } from './definition.js';
import { sortByDependency } from './dependency-order.js';
import { Link, type Space, type Step } from './link.js';
import { modelNodeOf, type ModelNode } from './model-node.js';
import { Shape } from './shape.js';

const position = /* @__PURE__ */ new Vector3();
const nextPosition = /* @__PURE__ */ new Vector3();
const size = /* @__PURE__ */ new Vector3();
const nextSize = /* @__PURE__ */ new Vector3();
const nextTurn = /* @__PURE__ */ new Quaternion();
const turn = /* @__PURE__ */ new Quaternion();
const matrix = /* @__PURE__ */ new Matrix4();

/** A node that springs need: one that swings or hangs from one, or else an anchor, which only the pose moves. */
export class Part implements Space {
  readonly world = new Matrix4();
  /** Kept only for a centre. */
  readonly inverse = new Matrix4();
  isCenter = false;
  /** Undefined for an anchor. */
  parent: Part | undefined;
  link: Link | undefined;
  readonly shapes: Shape[] = [];
  private local!: Readonly<JointTransform>;
  /** Its world matrix, had nothing swung in this step. */
  private readonly unswung = new Matrix4();
  /** An anchor's world matrix in the last pose and in this one. */
  private readonly before = new Matrix4();
  private readonly now = new Matrix4();

  constructor(private readonly node: ModelNode) {}

  read(pose: Pose, { scale }: Step): void {
    for (let index = 0; index < this.shapes.length; index++) this.shapes[index].scale = scale;
    if (this.parent) return void (this.local = this.node.getLocal(pose));
    this.before.copy(this.now);
    this.node.getMatrix(pose, this.now);
  }

  /** Forgets the last pose, and takes it to have been this one, moved by `shift`. */
  rewind(shift: Matrix4): void {
    this.before.multiplyMatrices(shift, this.now);
  }

  /** Finds its world matrix at a share of the way from the last pose to this one. With a `step`, it swings. */
  place(share: number, step?: Step): void {
    const { world, unswung, parent, link, shapes } = this;
    if (parent) {
      if (step) this.hang(parent.parent ? parent.unswung : parent.world, link?.lastBend, unswung);
      if (step) link?.swing(this.hang(parent.world, undefined, world), unswung, step);
      this.hang(parent.world, link?.bend, world);
    } else if (share >= 1) {
      world.copy(this.now);
    } else {
      this.before.decompose(position, turn, size);
      this.now.decompose(nextPosition, nextTurn, nextSize);
      world.compose(
        position.lerp(nextPosition, share),
        turn.slerp(nextTurn, share),
        size.lerp(nextSize, share),
      );
    }
    if (this.isCenter) this.inverse.copy(world).invert();
    for (let index = 0; index < shapes.length; index++) shapes[index].place(world);
  }

  write(pose: Pose, weight: number): void {
    if (!this.link) return;
    turn.identity().slerp(this.link.bend, weight).premultiply(this.local.quaternion);
    this.node.setLocalRotation(pose, turn);
  }

  private hang(parentWorld: Matrix4, bend: Quaternion | undefined, out: Matrix4): Matrix4 {
    const { local } = this;
    const rotation = bend ? turn.multiplyQuaternions(local.quaternion, bend) : local.quaternion;
    return out.multiplyMatrices(parentWorld, matrix.compose(local.position, rotation, local.scale));
  }
}

/** By node, in the order in which to place them: whether it swings or hangs from what does. */
type Plan = Map<Object3D, boolean>;

const plans = /* @__PURE__ */ new WeakMap<readonly Spring[], Plan>();

function planFor(springs: readonly Spring[]): Plan {
  const springOf = new Map(springs.map((spring) => [spring.node, spring]));
  const swings = (node: Object3D | null): boolean =>
    node !== null && (springOf.has(node) || swings(node.parent));
  const lineTo = (node: Object3D): Object3D[] => (swings(node) ? [...lineTo(node.parent!), node] : [node]);
  const needsOf = (node: Object3D): Object3D[] => {
    const { center, contacts = [] } = springOf.get(node) ?? {};
    const others = contacts.map(({ collider }) => collider.node).concat(center ?? []);
    return swings(node) ? [node.parent!, ...others] : [];
  };
  // Two chains may each carry a collider of the other. A parent must come first even then.
  const nodes = sortByDependency(springOf.keys(), needsOf).flatMap(lineTo);
  return new Map(nodes.map((node) => [node, swings(node)]));
}

/** One character's parts for these springs, each after those that it needs. */
export function createParts(entity: Character, springs: readonly Spring[]): Part[] {
  if (!plans.has(springs)) plans.set(springs, planFor(springs));
  const parts = new Map<Object3D, Part>();
  for (const [node, swings] of plans.get(springs)!) {
    const part = new Part(modelNodeOf(entity, node));
    parts.set(node, Object.assign(part, { parent: swings ? parts.get(node.parent!) : undefined }));
  }
  const shapes = new Map<SpringCollider, Shape>();
  function shapeOf(collider: SpringCollider): Shape {
    if (shapes.has(collider)) return shapes.get(collider)!;
    const shape = new Shape(collider);
    shapes.set(collider, shape);
    parts.get(collider.node)!.shapes.push(shape);
    return shape;
  }
  for (const spring of springs) {
    const center = spring.center && Object.assign(parts.get(spring.center)!, { isCenter: true });
    const touched = spring.contacts.map(({ collider }) => shapeOf(collider));
    parts.get(spring.node)!.link = new Link(spring, touched, center);
  }
  return [...parts.values()];
}
