import { Euler, Quaternion, type Object3D } from 'three';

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

let isLayoutKnown: boolean | undefined;

/** Whether an Euler still keeps its angles in these members, and both classes still report changes so. */
function checkLayout(): boolean {
  const [euler, quaternion] = [new Euler(), new Quaternion()];
  return (
    ANGLES.every((name) => Object.hasOwn(euler, name)) && '_onChange' in euler && '_onChange' in quaternion
  );
}

/** Stops a node from working out `rotation` each time that its quaternion changes. On an unknown three, it does nothing. */
export function makeRotationLazy(node: Object3D): void {
  if ((isLayoutKnown ??= checkLayout()))
    Object.defineProperty(node, 'rotation', { value: LazyEuler.of(node.quaternion) });
}
