import { Group, Sphere, type Object3D, type Raycaster } from 'three';
import { isUnmoved } from './linked-object.js';
import { reportHang, worldOf } from './live-nodes.js';
import type { ModelCopy } from './model-copy.js';

/** What the top of a model needs of its view. */
export interface RootHost {
  /** Undefined until `build` is first called. */
  readonly nodes: ModelCopy | undefined;
  /** Whether its instance group can draw it where it now is. */
  readonly isInGroup: boolean;
  build(): void;
  refresh(): void;
  /** A sphere in world space that holds any of its poses. */
  getLooseSphere(out: Sphere): Sphere;
}

const loose = /* @__PURE__ */ new Sphere();

/**
 * The top of a model. What is inside is made when someone first asks for its children, which a renderer does not
 * while an instance group draws it. Its frame update visits only what needs a fresh world matrix.
 */
export class ModelRoot extends Group {
  /** Lights and attachments, if there are any: the ordinary nodes that hang from live ones. */
  hanging: readonly Object3D[] | undefined;
  declare private ownChildren: Object3D[];
  declare private isShown: boolean;

  /** three's `clone` gives no host, and gets an ordinary group. */
  constructor(private readonly host?: RootHost) {
    super();
  }

  static {
    Object.defineProperties(this.prototype, {
      children: {
        get(this: ModelRoot): Object3D[] {
          if (!this.host?.nodes) this.host?.build();
          return this.ownChildren;
        },
        set(this: ModelRoot, children: Object3D[]): void {
          this.ownChildren = children;
        },
      },
      visible: {
        get(this: ModelRoot): boolean {
          const { host } = this;
          return this.isShown && (!host || host.nodes !== undefined || !host.isInGroup);
        },
        set(this: ModelRoot, isShown: boolean): void {
          this.isShown = isShown;
        },
      },
    });
  }

  /** Whether `clone` made it, so that it is no character's. */
  get isCopy(): boolean {
    return !this.host;
  }

  /** Whether the user has hidden it. `visible` is also false while there is nothing in it for a renderer. */
  get isHidden(): boolean {
    return !this.isShown;
  }

  override dispatchEvent(event: never): void {
    reportHang(this.host?.nodes, this, event);
    super.dispatchEvent(event);
  }

  override clone(recursive?: boolean): this {
    this.host?.build();
    return super.clone(recursive);
  }

  /** False keeps a raycaster from looking inside, which would make and pose every character that it misses. */
  override raycast({ ray }: Raycaster): boolean {
    const { host } = this;
    return !host || this.hanging !== undefined || ray.intersectsSphere(host.getLooseSphere(loose));
  }

  override updateMatrixWorld(force?: boolean): void {
    const { host, parent } = this;
    if (!host) return super.updateMatrixWorld(force);
    if (parent && isUnmoved(this)) this.matrixWorld.copy(parent.matrixWorld);
    else worldOf(this, this.matrixWorld);
    const { hanging } = this;
    if (!hanging) return;
    host.refresh();
    for (let index = 0; index < hanging.length; index++) hanging[index].updateMatrixWorld(true);
  }
}
