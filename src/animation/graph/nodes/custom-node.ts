import { checkNumber } from '../../../common/checks.js';
import { toSaved, type SavedFields } from '../../../common/saved.js';
import type { Clip } from '../../clip/clip.js';
import type { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import type { SavedCustomNode } from '../../saving/saved-animator.js';
import type { NodeClip, NodeKind, NodeUpdate } from '../node-kind.js';
import type { ParameterTable } from '../parameters.js';
import type { BlendSpace } from '../spaces/blend-space.js';
import { BlendNode } from './blend-node.js';
import type { ClipNode } from './clip-node.js';
import type { NodeSpec } from './graph-node.js';

export interface CustomSpec extends NodeSpec {
  type: string;
  kind: NodeKind;
  options: object;
  initialState: SavedFields;
  parameters: ParameterTable;
}

/** `CustomNode` writes the mix's weights itself. A space is still needed, so that clips with no weight are skipped. */
const GIVEN_WEIGHTS: BlendSpace = { pacedPoints: 0, place() {} };

class ClipHandle implements NodeClip {
  weight = 0;

  constructor(private readonly playback: Playback) {}

  get clip(): Clip {
    return this.playback.clip;
  }

  get time(): number {
    return this.playback.time;
  }

  set time(time: number) {
    if (time !== this.playback.time) this.playback.seek(time);
  }

  get speed(): number {
    return this.playback.speed;
  }

  set speed(speed: number) {
    this.playback.speed = speed;
  }
}

/** A blend of clips whose weights and times come from a user's `NodeKind`. */
export class CustomNode extends BlendNode {
  private readonly view: NodeUpdate<unknown, unknown> & { dt: number; state: SavedFields };
  private values: readonly number[] = [];
  /** The last update threw. A fault that lasts is reported once, and not on every tick. */
  private isFailing = false;

  constructor(
    override readonly spec: CustomSpec,
    clips: readonly ClipNode[],
  ) {
    super(spec, clips, GIVEN_WEIGHTS, false);
    this.view = {
      options: spec.options,
      state: {},
      clips: clips.map(({ playback }) => new ClipHandle(playback)),
      dt: 0,
      parameter: (name) => this.values[spec.parameters.get(name).slot],
    };
    this.startOver();
  }

  override get type(): string {
    return this.spec.type;
  }

  override get ownsClocks(): boolean {
    return true;
  }

  override restart(tick: Tick): void {
    super.restart(tick);
    this.startOver();
  }

  protected override weigh(tick: Tick): void {
    const { view } = this;
    const { weights } = this.mix;
    // Nothing tells when a user's code would answer otherwise, so the graph never settles.
    tick.markDirty();
    this.values = tick.parameters;
    view.dt = tick.dt;
    for (let index = 0; index < weights.length; index++) view.clips[index].weight = weights[index];
    try {
      this.spec.kind.update(view);
      for (const { clip, weight } of view.clips)
        if (!(Number.isFinite(weight) && weight >= 0)) checkNumber(`The weight of "${clip.name}"`, weight, 0);
      for (let index = 0; index < weights.length; index++) weights[index] = view.clips[index].weight;
      this.isFailing = false;
    } catch (error) {
      this.report(tick, error);
    }
    super.weigh(tick);
  }

  protected override saveOwn(tick: Tick): SavedCustomNode {
    const state = toSaved(this.view.state) as SavedFields;
    return { ...super.saveOwn(tick), weights: [...this.mix.weights], state };
  }

  protected override loadOwn(saved: SavedCustomNode, tick: Tick): number[] {
    const matches = super.loadOwn(saved, tick);
    matches.forEach((match, index) => (this.mix.weights[index] = saved.weights[match] ?? 0));
    // A member that a later version of the kind has added keeps its first value.
    this.view.state = toSaved({ ...this.spec.initialState, ...saved.state }) as SavedFields;
    return matches;
  }

  private startOver(): void {
    this.view.state = toSaved(this.spec.initialState) as SavedFields;
    this.mix.weights.fill(0)[0] = 1;
    for (const clip of this.view.clips) clip.speed = 1;
  }

  private report(tick: Tick, error: unknown): void {
    // The first pose is made before anyone can listen, so the report waits for time to pass.
    if (this.isFailing || tick.dt === 0) return;
    this.isFailing = true;
    const message = error instanceof Error ? error.message : String(error);
    (tick.errors ??= []).push(
      new Error(`A graph's ${this.spec.type} node failed: ${message}`, { cause: error }),
    );
  }
}
