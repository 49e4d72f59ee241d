import { Bone, Group, Matrix4, type Object3D } from 'three';
import { readJoint, type JointTransform } from '../animation/pose/pose-layout.js';
import type { KeptPose } from './kept-pose.js';
import type { RigidMesh } from './rigid-mesh.js';

// three walks every node of a scene on every frame, which for a skeleton costs far more than posing it.
// So the nodes inside a model are left out of that walk, and work out their world matrices when asked.

/** What a model's nodes need of the view that poses them. */
export interface Poser {
  readonly model: Object3D;
  /** Changes with each pose. */
  readonly version: number;
  /** Poses the character, if level of detail has skipped it in this frame. */
  refresh(): void;
  /** Poses it only if its pose is too old to be drawn. */
  refreshToDraw(): void;
  /** As `refreshToDraw`, and then writes the mesh's world matrix if it has a quick way to. */
  placeRigid(mesh: RigidMesh): boolean;
  /** The last pose that was made. */
  readPose(): KeptPose;
}

/** What a live node needs of its copy of the model. */
export interface LiveHost {
  readonly poser: Poser;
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

export function worldOf(node: Object3D, out: Matrix4): Matrix4 {
  const { parent, matrix } = node;
  if (node.matrixAutoUpdate) node.updateMatrix();
  if (!parent) return out.copy(matrix);
  return out.multiplyMatrices(parent instanceof LiveBone ? parent.drawnWorld() : parent.matrixWorld, matrix);
}

type Live = Object3D & { host: LiveHost | undefined; world: Matrix4 };

/** For the prototype of a node whose world matrix is worked out whenever it is read. */
export const LIVE_WORLD: PropertyDescriptor & ThisType<Live> = {
  get(): Matrix4 {
    this.host?.poser.refreshToDraw();
    return worldOf(this, this.world);
  },
  set(matrix: Matrix4): void {
    this.world = matrix;
  },
};

/** A group whose world matrix is worked out whenever it is read. */
export class LiveGroup extends Group {
  host: LiveHost | undefined;

  override dispatchEvent(event: never): void {
    reportHang(this.host, this, event);
    super.dispatchEvent(event);
  }

  override updateWorldMatrix(updateParents: boolean, updateChildren: boolean, force?: boolean): boolean {
    this.host?.poser.refresh();
    return super.updateWorldMatrix(updateParents, updateChildren, force);
  }

  static {
    Object.defineProperty(this.prototype, 'matrixWorld', LIVE_WORLD);
  }
}

const inModel = /* @__PURE__ */ new Matrix4();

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
  private readonly own: JointTransform & Pick<Bone, 'rotation' | 'children' | 'matrix' | 'matrixWorld'>;

  constructor() {
    super();
    const { position, quaternion, rotation, scale, children, matrix, matrixWorld } = this;
    this.own = { position, quaternion, rotation, scale, children, matrix, matrixWorld };
  }

  /** From now on it shows this joint of the host's pose. */
  follow(host: LiveHost, joint: number): this {
    this.host = host;
    this.joint = joint;
    this.visible = false;
    return Object.defineProperties(this, LiveBone.accessors);
  }

  belongsTo(poser: Poser): boolean {
    return this.host?.poser === poser;
  }

  /** Its world matrix in the pose that the skin has, which level of detail may have left a few frames old. */
  drawnWorld(): Matrix4 {
    if (!this.host) return this.matrixWorld;
    const { poser } = this.host;
    inModel.fromArray(poser.readPose().matrices, this.joint * 16);
    return this.own.matrixWorld.multiplyMatrices(poser.model.matrixWorld, inModel);
  }

  override dispatchEvent(event: never): void {
    reportHang(this.host, this, event);
    super.dispatchEvent(event);
  }

  override updateWorldMatrix(updateParents: boolean, updateChildren: boolean): boolean {
    const { host } = this;
    host?.poser.refresh();
    if (updateParents) (host?.poser.model ?? this.parent)?.updateWorldMatrix(true, false);
    if (!host) worldOf(this, this.matrixWorld);
    if (updateChildren) for (const child of this.children) child.updateWorldMatrix(false, true, true);
    return true;
  }

  private posed(): LiveBone['own'] {
    const { own } = this;
    const { poser } = this.host!;
    poser.refresh();
    if (this.version !== poser.version) {
      this.version = poser.version;
      readJoint(poser.readPose().locals, this.joint, own);
      own.matrix.compose(own.position, own.quaternion, own.scale);
    }
    return own;
  }

  // three defines these on each instance, so accessors on the prototype would be shadowed.
  private static readonly accessors: PropertyDescriptorMap & ThisType<LiveBone> = {
    ...Object.fromEntries(
      (['position', 'quaternion', 'rotation', 'scale', 'matrix'] as const).map((name) => [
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
        this.host!.poser.refresh();
        return this.drawnWorld();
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
