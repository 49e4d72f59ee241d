import { Group, type Mesh, type Object3D } from 'three';
import {
  excludeFromScenery,
  type Instance,
  type InstanceGroup,
  type ModelLayout,
  type ModelPart,
} from '../../core/index.js';
import { CrowdPoses } from './crowd-poses.js';
import { DrawList } from './draw-list.js';
import { isMirrored, type SharedPart } from './shared-part.js';

/** In frames. A draw list that no pass has used for this long is freed, since its camera may be gone. */
const LIST_LIFE = 300;

type Batch = Mesh & { readonly shared: SharedPart };

/** How one kind of renderer draws crowds. */
export interface Backend {
  createBatch(crowd: Crowd, index: number, part: ModelPart): Batch;
  /** In pixels along a side. 0 for a renderer that it cannot draw with. */
  largestTexture(renderer: object): number;
  /** Why it cannot, and the remedy. */
  readonly refusal: string;
}

/** Holds a crowd's batches in the scene. A renderer's update of it is the cue to look at the asset again. */
class CrowdNode extends Group {
  constructor(private readonly onUpdate?: () => void) {
    super();
    this.name = 'surefoot crowd';
    excludeFromScenery(this);
  }

  override updateMatrixWorld(): void {
    this.onUpdate?.();
  }

  /** Batches belong to their crowd, so a copy of the scene gets none. */
  override clone(): this {
    return new Group() as this;
  }
}

/** The instanced characters of one asset in one simulation. What it cannot draw, they draw as plain ones do. */
export class Crowd implements InstanceGroup {
  readonly takesPosesLate = true;
  /** By slot. */
  readonly members: Instance[] = [];
  readonly poses: CrowdPoses;
  private readonly lists = new Map<object, DrawList>();
  private readonly node = new CrowdNode(() => this.followAsset());
  private readonly batches: Batch[];
  private drawsEveryPart = true;
  private hasGivenUp = false;

  constructor(
    readonly layout: ModelLayout,
    private readonly scene: Object3D | undefined,
    private readonly backend: Backend,
  ) {
    this.poses = new CrowdPoses(layout);
    this.batches = layout.parts.map((part, index) => backend.createBatch(this, index, part));
    for (const batch of this.batches) this.node.add(batch);
    scene?.add(this.node);
  }

  add(member: Instance): void {
    member.slot = this.members.push(member) - 1;
    this.poses.count++;
    for (const list of this.lists.values()) list.forget();
  }

  remove(member: Instance): void {
    const { members } = this;
    const last = members.pop()!;
    if (last !== member) members[(last.slot = member.slot)] = last;
    this.poses.free(member.slot);
    for (const list of this.lists.values()) list.forget();
    member.slot = -1;
    if (members.length === 0) this.dispose();
  }

  update(): void {
    this.lists.forEach(this.ageList);
    if (this.node.parent) return;
    // A simulation with no scene of its own leaves it to the user to put characters in one.
    let top: Object3D = this.members[0].model;
    while (top.parent) top = top.parent;
    (this.scene ?? ('isScene' in top ? top : undefined))?.add(this.node);
  }

  /** Whether it can draw a member's model: one in the same scene, and not mirrored, whose faces would wind back. */
  holds({ model }: Instance): boolean {
    const scene = this.node.parent;
    let node = model.parent;
    while (node && node !== scene) node = node.parent;
    return node !== null && !this.hasGivenUp && !isMirrored(model.matrixWorld);
  }

  /** Whether it holds a model that is visible. */
  shows({ model, isHidden }: Instance): boolean {
    const scene = this.node.parent;
    for (let node = model.parent; node !== scene; node = node.parent) if (!node?.visible) return false;
    return !isHidden && !isMirrored(model.matrixWorld);
  }

  takePose(member: Instance): void {
    this.poses.write(member);
  }

  readMatrices({ slot }: Instance, firstMatrix: number, count: number, out: Float32Array): void {
    this.poses.read(slot, firstMatrix, count, out);
  }

  canDraw(part: number): boolean {
    return this.batches[part].shared.canDraw;
  }

  /** If the renderer cannot draw the crowd, it says so, and leaves its members to draw themselves from then on. */
  accepts(renderer: object): boolean {
    if (this.hasGivenUp) return false;
    const largest = this.backend.largestTexture(renderer);
    if (this.poses.grid.width <= largest) return true;
    const cause = largest > 0 ? 'their poses do not fit in one texture' : this.backend.refusal;
    console.warn(`${this.layout.rig.name}: instanced characters are drawn one by one, because ${cause}.`);
    this.hasGivenUp = true;
    this.node.visible = false;
    return false;
  }

  /** Passes that may be under way at the same time must each give a key of their own. */
  listFor(key: object): DrawList {
    if (!this.lists.has(key)) this.lists.set(key, new DrawList(this, key !== this));
    return this.lists.get(key)!;
  }

  private readonly ageList = (list: DrawList, key: object): void => {
    if (list.age++ < LIST_LIFE) return;
    list.dispose();
    this.lists.delete(key);
  };

  private followAsset(): void {
    const { batches, members } = this;
    let drawsEveryPart = true;
    for (let index = 0; index < batches.length; index++) {
      batches[index].shared.followAsset();
      drawsEveryPart &&= batches[index].shared.canDraw;
    }
    if (this.drawsEveryPart && !drawsEveryPart) this.warnOfParts();
    this.drawsEveryPart = drawsEveryPart;
    for (let slot = 0; !drawsEveryPart && slot < members.length; slot++) members[slot].build();
  }

  private warnOfParts(): void {
    const { parts, rig } = this.layout;
    const names = parts.filter((_, part) => !this.canDraw(part)).map(({ source }) => `"${source.name}"`);
    console.warn(
      `${rig.name}: each instanced character takes its own draw call for ${names.join(', ')}. ` +
        "To share one, give the mesh one of three's stock materials and no negative scale.",
    );
  }

  private dispose(): void {
    this.node.removeFromParent();
    for (const batch of this.batches) batch.shared.dispose();
    this.poses.dispose();
    for (const list of this.lists.values()) list.dispose();
  }
}
