import { Vector3 } from 'three';
import type { App, Character, CharacterAsset } from '../../core/index.js';

/** The options of `addHitShape`, as they are saved. */
export type HitPlan = {
  joint: string;
  from: number[];
  to: number[];
  radius: number;
  window: string;
  clips: string[] | null;
  everyLimb: boolean;
};

/** What a shape has done in the window that is open. */
export type Swing = {
  /** The keys of the targets that it has struck. */
  struck: string[];
  /** The share of its length, from `from`, that no wall has stopped. Below 0, all of it is stopped. */
  reach: number;
  isBlocked: boolean;
};

/** The index of a joint, by its own name or as a humanoid's bone, or -1. */
export function findJoint({ rig, humanoid }: CharacterAsset, name: string): number {
  const own = rig.findJoint(name);
  return own >= 0 ? own : rig.findJoint(humanoid?.[name as 'hips'] ?? name);
}

/** A capsule on a joint, which strikes while a window of a clip is open. */
export class HitShape {
  /** @internal Undefined between windows. */
  swing: Swing | undefined;
  /** @internal Its ends in the joint's own units, for the model that the character has now. */
  readonly ends = [new Vector3(), new Vector3()];
  /** @internal -1 if that model has no such joint. */
  joint = -1;

  /** @internal */
  constructor(
    private readonly app: App,
    /** @internal */
    readonly entity: Character,
    /** Tells it from the character's other shapes. */
    readonly name: string,
    /** @internal */
    public plan: HitPlan,
  ) {}

  /** Takes it off its character. It is safe to repeat. */
  remove(): void {
    const shapes = this.entity.hitShapes as HitShape[] | undefined;
    if (!shapes?.includes(this)) return;
    shapes.splice(shapes.indexOf(this), 1);
    if (shapes.length === 0) this.app.world.removeComponent(this.entity, 'hitShapes');
  }

  /** @internal Call whenever the plan or the model is another. */
  fit(): void {
    const { character } = this.entity;
    this.joint = findJoint(character, this.plan.joint);
    if (this.joint < 0) return;
    const scale = new Vector3().setFromMatrixColumn(character.rig.restMatrices[this.joint], 1).length();
    this.ends[0].fromArray(this.plan.from).divideScalar(scale);
    this.ends[1].fromArray(this.plan.to).divideScalar(scale);
  }
}
