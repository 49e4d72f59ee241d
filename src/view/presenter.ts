import type { Object3D } from 'three';
import { Crowd } from './crowd/crowd.js';
import type { DetailJudge } from './detail.js';
import { Frame } from './frame.js';
import type { ModelPlan } from './model-plan.js';
import type { View } from './node-view.js';

/** The views that one simulation shows, and the crowds that draw some of them. */
export class Presenter {
  readonly frame = new Frame();
  /** Set while level of detail is on. */
  judge: DetailJudge | undefined;
  /** In the order in which they came. One that goes leaves a hole, since it may go while the others are posed. */
  private views: (View | undefined)[] = [];
  private readonly places = new Map<View, number>();
  private readonly crowds: Crowd[] = [];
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

  /** It lasts until its last member leaves. */
  crowdOf(plan: ModelPlan): Crowd {
    const { crowds } = this;
    const known = crowds.find((crowd) => crowd.plan === plan);
    if (known) return known;
    const crowd: Crowd = new Crowd(plan, this.scene, () => crowds.splice(crowds.indexOf(crowd), 1));
    crowds.push(crowd);
    return crowd;
  }

  beginFrame(alpha: number, seconds: number): void {
    this.frame.begin(alpha, seconds, this.judge !== undefined);
  }

  /** Poses every view that level of detail has no say in. */
  present(): void {
    const { views, frame, crowds } = this;
    for (let index = 0; index < views.length; index++) {
      if (this.isShown(views, index)) views[index]!.present(frame);
    }
    for (let index = 0; index < crowds.length; index++) crowds[index].findScene();
  }

  /** Poses the rest, as far as the cameras make it worth while. */
  presentInDetail(): void {
    const { views, judge } = this;
    if (!judge || !this.frame.skipsPoses) return;
    judge.readCameras();
    for (let index = 0; index < views.length; index++) {
      if (this.isShown(views, index)) views[index]!.presentInDetail?.(judge);
    }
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
