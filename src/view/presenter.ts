import type { Object3D } from 'three';
import type { DetailJudge } from './detail.js';
import { Frame } from './frame.js';
import type { InstanceGroup, Instancer } from './instancing.js';
import type { MeshSet } from './mesh-set.js';
import type { ModelPlan } from './model-plan.js';
import type { View } from './node-view.js';
import type { PoseBatch } from './pose-batch.js';
import type { placeOnMount } from './rigid-mounts.js';

const updateGroup = ({ group }: { group: InstanceGroup }): void => group.update();

/** The views that one simulation shows, and the instance groups that draw some of them. */
export class Presenter {
  readonly frame = new Frame();
  /** Without one, each character is posed on its own. */
  batch: PoseBatch | undefined;
  placeRigid: typeof placeOnMount | undefined;
  /** Set while level of detail is on. */
  judge: DetailJudge | undefined;
  instancer: Instancer | undefined;
  /** In the order in which they came. One that goes leaves a hole, since it may go while the others are posed. */
  private views: (View | undefined)[] = [];
  private readonly places = new Map<View, number>();
  private readonly groups = new Map<ModelPlan, { group: InstanceGroup; size: number }>();
  private phases = 0;

  constructor(private readonly scene: Object3D | undefined) {}

  add(view: View): void {
    this.places.set(view, this.views.push(view) - 1);
  }

  remove(view: View): void {
    this.views[this.places.get(view)!] = undefined;
    this.places.delete(view);
    if (this.views.length > 2 * this.places.size) this.closeHoles();
  }

  nextPhase(): number {
    return this.phases++;
  }

  /** Call only if there is an instancer. */
  joinGroup(set: MeshSet): InstanceGroup {
    const { groups } = this;
    const entry = groups.get(set.plan) ?? { group: this.instancer!(set.plan, this.scene), size: 0 };
    groups.set(set.plan, entry);
    entry.size++;
    entry.group.add(set);
    return entry.group;
  }

  leaveGroup(set: MeshSet): void {
    const entry = this.groups.get(set.plan)!;
    entry.group.remove(set);
    if (--entry.size === 0) this.groups.delete(set.plan);
  }

  beginFrame(alpha: number, seconds: number, realSeconds: number): void {
    this.frame.begin(alpha, seconds, realSeconds, this.judge !== undefined);
  }

  /** Poses every view that level of detail has no say in. */
  present(): void {
    const { views, frame } = this;
    for (let index = 0; index < views.length; index++) {
      if (this.isShown(views, index)) views[index]!.present(frame);
    }
    this.batch?.flush();
    this.groups.forEach(updateGroup);
  }

  /** Poses the rest, as far as the cameras make it worth while. */
  presentInDetail(): void {
    const { views, judge } = this;
    if (!judge || !this.frame.skipsPoses) return;
    judge.readCameras();
    for (let index = 0; index < views.length; index++) {
      if (this.isShown(views, index)) views[index]!.presentInDetail?.(judge);
    }
    this.batch?.flush();
  }

  /** `views` is an old list if a pose step has despawned enough characters to have the holes closed. */
  private isShown(views: Presenter['views'], index: number): boolean {
    const view = views[index];
    return view !== undefined && (views === this.views || this.places.has(view));
  }

  private closeHoles(): void {
    this.views = this.views.filter((view) => view !== undefined);
    this.views.forEach((view, index) => this.places.set(view!, index));
  }
}
