import { MathUtils } from 'three';
import type { Character, Playback, Pose } from '../../../core/index.js';
import type { TargetTracker } from '../../ik/index.js';
import { Blinker } from './blinker.js';
import { BLINK, GROUPS, type FaceDefinition } from './definition.js';
import { Gaze } from './gaze.js';
import { MaterialWriter, MorphWriter, type MeshWriter } from './mesh-writers.js';

/** The weight that a game has given an expression, on its way to `goal` at `rate` a second. */
export interface Fade {
  weight: number;
  goal: number;
  rate: number;
}

/** What a game asks of a face. It outlasts any one model. */
export interface FaceControls {
  readonly fades: Map<string, Fade>;
  readonly target: TargetTracker;
  blinks: boolean;
}

/** Adds up one character's expressions from the game, its clips, its gaze and its blinks, and shows them. */
export class Face {
  /** By expression, as they were last drawn. */
  readonly shown: Float64Array;
  private readonly weights: Float64Array;
  /** For each of the `GROUPS`, what overrides leave of it. */
  private readonly left = new Float64Array(GROUPS.length);
  private readonly writers: MeshWriter[];
  private readonly gaze: Gaze | undefined;
  private readonly blinker = new Blinker();
  /** The expressions that a blink is shown with. */
  private readonly lids: number[];
  /** The share of the playing clips that move the lids themselves. */
  private clipLids = 0;
  private alpha = 1;

  constructor(
    private readonly entity: Character,
    private readonly definition: FaceDefinition,
    private readonly controls: FaceControls,
  ) {
    const { expressions, morphs, materials, gaze } = definition;
    this.weights = new Float64Array(expressions.length);
    const shown = (this.shown = this.weights.slice());
    this.writers = [
      ...[...morphs].map(([mesh, binds]) => new MorphWriter(entity, mesh, binds, shown)),
      ...[...materials].map(([mesh, binds]) => new MaterialWriter(entity, mesh, binds, shown)),
    ];
    this.gaze = gaze && new Gaze(entity, gaze, controls.target);
    const both = expressions.findIndex(({ name }) => name === 'blink');
    this.lids = both >= 0 ? [both] : expressions.flatMap(({ group }, at) => (group === BLINK ? at : []));
  }

  apply(pose: Pose, seconds: number): void {
    const { weights, writers } = this;
    this.readFades(seconds);
    this.clipLids = 0;
    this.alpha = pose.alpha;
    this.entity.animator.forEachPlaying(this.addClip);
    this.gaze?.apply(pose, seconds, weights);
    this.blinker.advance(seconds);
    if (this.controls.blinks && pose.wantsIk) this.addBlink();
    if (this.resolve()) for (let index = 0; index < writers.length; index++) writers[index].write();
  }

  dispose(): void {
    for (const writer of this.writers) writer.dispose();
  }

  private readFades(seconds: number): void {
    const { expressions } = this.definition;
    for (let index = 0; index < expressions.length; index++) {
      const fade = this.controls.fades.get(expressions[index].name);
      if (fade && fade.weight !== fade.goal)
        fade.weight = MathUtils.clamp(
          fade.goal,
          fade.weight - fade.rate * seconds,
          fade.weight + fade.rate * seconds,
        );
      this.weights[index] = fade ? fade.weight : 0;
    }
  }

  private readonly addClip = (playback: Playback): void => {
    const { face } = playback.clip;
    if (!face) return;
    const { influence } = playback;
    const { expressions } = this.definition;
    const time = face.start + playback.timeAt(this.alpha);
    let movesLids = false;
    for (let index = 0; index < expressions.length; index++) {
      const track = face.expressions.get(expressions[index].name);
      if (!track) continue;
      this.weights[index] += influence * MathUtils.clamp(track(time)[0] || 0, 0, 1);
      movesLids ||= expressions[index].group === BLINK;
    }
    if (movesLids) this.clipLids += influence;
    if (face.gaze) this.gaze?.addClip(face.gaze(time), influence);
  };

  /** A blink closes only what is left open, since a lid that is closed twice goes through the cheek. */
  private addBlink(): void {
    const { weights, lids, definition } = this;
    const closure = this.blinker.closure * Math.max(1 - this.clipLids, 0);
    if (closure === 0) return;
    let open = 1;
    for (let index = 0; index < weights.length; index++)
      if (definition.expressions[index].group === BLINK) open = Math.min(open, 1 - weights[index]);
    for (let index = 0; index < lids.length; index++) weights[lids[index]] += closure * Math.max(open, 0);
  }

  /** Applies the binary flags and the overrides. Returns whether what is shown has changed. */
  private resolve(): boolean {
    const { weights, shown, left } = this;
    const { expressions } = this.definition;
    left.fill(1);
    for (let index = 0; index < weights.length; index++) {
      const { isBinary, overrides } = expressions[index];
      const weight = (weights[index] = isBinary
        ? Number(weights[index] > 0.5)
        : MathUtils.clamp(weights[index], 0, 1));
      for (let group = 0; weight > 0 && group < left.length; group++)
        if (overrides[group] !== 'none') left[group] -= overrides[group] === 'block' ? 1 : weight;
    }
    let hasChanged = false;
    for (let index = 0; index < weights.length; index++) {
      const { isBinary, group } = expressions[index];
      const share = group < 0 ? 1 : Math.max(left[group], 0);
      const weight = isBinary && share < 1 ? 0 : weights[index] * share;
      hasChanged ||= weight !== shown[index];
      shown[index] = weight;
    }
    return hasChanged;
  }
}
