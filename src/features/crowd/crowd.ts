import { Group, type Object3D, type WebGLRenderer } from 'three';
import { excludeFromScenery, type Instance, type InstanceGroup, type ModelLayout } from '../../core/index.js';
import { Batch, isMirrored } from './batch.js';
import { CrowdPoses } from './crowd-poses.js';
import { DrawList } from './draw-list.js';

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
  /** By slot. */
  readonly members: Instance[] = [];
  readonly poses: CrowdPoses;
  readonly list: DrawList = new DrawList(this);
  private readonly node = new CrowdNode(() => this.followAsset());
  private readonly batches: Batch[];
  private drawsEveryPart = true;
  private hasGivenUp = false;

  constructor(
    readonly layout: ModelLayout,
    private readonly scene: Object3D | undefined,
  ) {
    this.poses = new CrowdPoses(layout);
    this.batches = layout.parts.map((part, index) => new Batch(this, index, part));
    for (const batch of this.batches) this.node.add(batch);
    scene?.add(this.node);
  }

  add(member: Instance): void {
    member.slot = this.members.push(member) - 1;
    this.poses.count++;
    this.list.forget();
  }

  remove(member: Instance): void {
    const { members } = this;
    const last = members.pop()!;
    if (last !== member) members[(last.slot = member.slot)] = last;
    this.poses.free(member.slot);
    this.list.forget();
    member.slot = -1;
    if (members.length === 0) this.dispose();
  }

  /** A simulation with no scene of its own leaves it to the user to put characters in one. */
  update(): void {
    if (this.node.parent) return;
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
    return this.batches[part].canDraw;
  }

  /** If the renderer cannot draw the crowd, it says so, and leaves its members to draw themselves from then on. */
  accepts(renderer: WebGLRenderer): boolean {
    if (this.hasGivenUp) return false;
    const isWebGL = 'isWebGLRenderer' in renderer;
    if (isWebGL && this.poses.grid.width <= renderer.capabilities.maxTextureSize) return true;
    const cause = isWebGL ? 'their poses do not fit in one texture' : 'instancing needs WebGLRenderer';
    console.warn(`${this.layout.rig.name}: instanced characters are drawn one by one, because ${cause}.`);
    this.hasGivenUp = true;
    this.node.visible = false;
    return false;
  }

  private followAsset(): void {
    const { batches, members } = this;
    let drawsEveryPart = true;
    for (let index = 0; index < batches.length; index++) {
      batches[index].followAsset();
      drawsEveryPart &&= batches[index].canDraw;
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
    for (const batch of this.batches) batch.dispose();
    this.poses.dispose();
    this.list.dispose();
  }
}
