import { Bone, Group, type Matrix4, type Object3D } from 'three';
import { readJoint, type JointTransform } from '../animation/pose/pose-layout.js';

// three walks every node of a scene on every frame, which for a skeleton costs far more than posing it.
// So the nodes inside a model are left out of that walk, and work out their world matrices when asked.

/** What a live node needs of its view. */
export interface LiveHost {
  /** Changes with each presented pose. */
  readonly version: number;
  readPose(): Float32Array;
  /** Makes the children of a bone. */
  grow(bone: LiveBone): void;
  /** Told when something is hung from, or taken off, a node of the model. */
  rehang(parent: Object3D, child: Object3D): void;
}

interface HangEvent {
  type: string;
  child?: Object3D;
}

/** Passes three's `childadded` and `childremoved` on, without a listener on each node. */
export function reportHang(host: LiveHost | undefined, parent: Object3D, event: HangEvent): void {
  if (event.child) host?.rehang(parent, event.child);
}

function worldOf(node: Object3D, out: Matrix4): Matrix4 {
  if (node.matrixAutoUpdate) node.updateMatrix();
  return node.parent ? out.multiplyMatrices(node.parent.matrixWorld, node.matrix) : out.copy(node.matrix);
}

/** A group whose world matrix is worked out whenever it is read. */
export class LiveGroup extends Group {
  host: LiveHost | undefined;
  declare private world: Matrix4;

  override dispatchEvent(event: never): void {
    reportHang(this.host, this, event);
    super.dispatchEvent(event);
  }

  static {
    Object.defineProperty(this.prototype, 'matrixWorld', {
      get(this: LiveGroup): Matrix4 {
        return worldOf(this, this.world);
      },
      set(this: LiveGroup, matrix: Matrix4): void {
        this.world = matrix;
      },
    });
  }
}

/**
 * A bone that costs nothing until it is looked at. Skinning does not use it: it reads its transform from the
 * presented pose, and makes its children, when someone asks. It is invisible, which keeps renderers from
 * asking, until something hangs from it.
 */
export class LiveBone extends Bone {
  joint = 0;
  private host: LiveHost | undefined;
  private version = -1;
  private isGrown = false;
  private readonly own: JointTransform & Pick<Bone, 'rotation' | 'children' | 'matrixWorld'>;

  constructor() {
    super();
    const { position, quaternion, rotation, scale, children, matrixWorld } = this;
    this.own = { position, quaternion, rotation, scale, children, matrixWorld };
  }

  /** From now on it shows this joint of the host's pose. */
  follow(host: LiveHost, joint: number): this {
    this.host = host;
    this.joint = joint;
    this.visible = false;
    return Object.defineProperties(this, LiveBone.accessors);
  }

  override dispatchEvent(event: never): void {
    reportHang(this.host, this, event);
    super.dispatchEvent(event);
  }

  override updateWorldMatrix(updateParents: boolean, updateChildren: boolean): boolean {
    if (updateParents) this.parent?.updateWorldMatrix(true, false);
    if (!this.host) worldOf(this, this.matrixWorld);
    if (updateChildren) for (const child of this.children) child.updateWorldMatrix(false, true, true);
    return true;
  }

  private posed(): LiveBone['own'] {
    if (this.host && this.version !== this.host.version) {
      this.version = this.host.version;
      readJoint(this.host.readPose(), this.joint, this.own);
    }
    return this.own;
  }

  // three defines these on each instance, so accessors on the prototype would be shadowed.
  private static readonly accessors: PropertyDescriptorMap & ThisType<LiveBone> = {
    ...Object.fromEntries(
      (['position', 'quaternion', 'rotation', 'scale'] as const).map((name) => [
        name,
        {
          get(this: LiveBone): unknown {
            return this.posed()[name];
          },
        },
      ]),
    ),
    matrixWorld: {
      get(this: LiveBone): Matrix4 {
        return worldOf(this, this.own.matrixWorld);
      },
    },
    children: {
      get(this: LiveBone): Object3D[] {
        if (!this.isGrown) {
          this.isGrown = true;
          this.host?.grow(this);
        }
        return this.own.children;
      },
    },
  };
}

/** The top of a model. Of all that is inside, its frame update visits only what needs a fresh world matrix. */
export class ModelRoot extends Group {
  host: LiveHost | undefined;
  /** Rigid meshes, lights and attachments: the ordinary nodes that hang from live ones. */
  readonly hanging: Object3D[] = [];

  override dispatchEvent(event: never): void {
    reportHang(this.host, this, event);
    super.dispatchEvent(event);
  }

  override updateMatrixWorld(force?: boolean): void {
    if (!this.host) return super.updateMatrixWorld(force);
    const { parent, position, quaternion, scale } = this;
    const isOffset =
      position.lengthSq() > 0 || quaternion.w !== 1 || scale.x !== 1 || scale.y !== 1 || scale.z !== 1;
    if (parent && !isOffset && this.matrixAutoUpdate) this.matrixWorld.copy(parent.matrixWorld);
    else worldOf(this, this.matrixWorld);
    for (const node of this.hanging) node.updateMatrixWorld(true);
  }
}
