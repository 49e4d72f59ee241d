import { Euler, Group, Quaternion, type Matrix4, type Object3D } from 'three';

const ANGLES = ['_x', '_y', '_z', '_order'] as const;
type Angles = Euler & Record<(typeof ANGLES)[number], unknown>;

/** three's typings leave this out. */
type Watched = { _onChange(callback: () => void): void };

function ignore(): void {}

/** The angles of a quaternion, worked out when they are read. three works them out whenever it changes. */
class LazyEuler extends Euler {
  declare private quaternion: Quaternion | undefined;
  /** The angles last worked out, and the quaternion that they stand for. */
  declare private known: { angles: Angles; rotation: Quaternion } | undefined;

  static of(quaternion: Quaternion): Euler {
    const euler = new LazyEuler();
    euler.quaternion = quaternion;
    (quaternion as unknown as Watched)._onChange(ignore);
    (euler as unknown as Watched)._onChange(() => euler.turnQuaternion());
    return euler;
  }

  override clone(): this {
    return new Euler().copy(this) as this;
  }

  private turnQuaternion(): void {
    const { angles, rotation } = this.current();
    rotation.copy(this.quaternion!.setFromEuler(angles));
  }

  private current(): NonNullable<LazyEuler['known']> {
    const known = (this.known ??= { angles: new Euler() as Angles, rotation: new Quaternion() });
    if (!known.rotation.equals(this.quaternion!))
      known.angles.setFromQuaternion(known.rotation.copy(this.quaternion!));
    return known;
  }

  static {
    for (const name of ANGLES) {
      Object.defineProperty(this.prototype, name, {
        get(this: LazyEuler): unknown {
          return this.current().angles[name];
        },
        set(this: LazyEuler, value: unknown): void {
          if (this.quaternion) this.current().angles[name] = value;
        },
      });
    }
  }
}

/** A group that is cheap to turn on every frame. */
export class LinkedObject extends Group {
  constructor() {
    super();
    Object.defineProperty(this, 'rotation', { value: LazyEuler.of(this.quaternion) });
  }

  /** As three's, which is slowed by serving every kind of node, and multiplies even by a scene at the origin. */
  override updateMatrixWorld(force?: boolean): void {
    const { parent, children } = this;
    const isUsual = this.matrixAutoUpdate && this.matrixWorldAutoUpdate && !this.pivot;
    if (!isUsual || !parent || !isIdentity(parent.matrixWorld)) return super.updateMatrixWorld(force);
    this.matrixWorld.copy(this.matrix.compose(this.position, this.quaternion, this.scale));
    for (let index = 0; index < children.length; index++) children[index].updateMatrixWorld(true);
  }
}

function isIdentity({ elements: m }: Matrix4): boolean {
  const isUnscaled = m[0] === 1 && m[5] === 1 && m[10] === 1;
  const isUnturned = m[1] === 0 && m[2] === 0 && m[4] === 0 && m[6] === 0 && m[8] === 0 && m[9] === 0;
  return isUnscaled && isUnturned && m[12] === 0 && m[13] === 0 && m[14] === 0;
}

/** Whether a node leaves its children where they would be without it. */
export function isUnmoved(node: Object3D): boolean {
  if (!node.matrixAutoUpdate) return isIdentity(node.matrix);
  const { position, quaternion, scale } = node;
  const isAtOrigin = position.x === 0 && position.y === 0 && position.z === 0;
  const isUnscaled = scale.x === 1 && scale.y === 1 && scale.z === 1;
  return isAtOrigin && quaternion.w === 1 && isUnscaled;
}
