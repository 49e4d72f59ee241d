import { checkNumber, unknownName, type AnySimulation, type Character, type Pose } from '../../core/index.js';
import { TargetTracker, type PoseTarget } from '../ik/index.js';
import { Springs, type Spring } from '../springs/index.js';
import { Constraint, type ConstraintDefinition } from './constraint.js';
import { GROUPS, MOODS, MOUTH, type FaceDefinition } from './face/definition.js';
import { Face, type FaceControls } from './face/face.js';
import type { Scroll } from './scrolling.js';

/** After a ragdoll's pose step, so that all of it follows the body as that is drawn. */
const ORDER = 110;

/** VRM's five shapes of the lips, by their vowels. */
export type LipShape = 'aa' | 'ih' | 'ou' | 'ee' | 'oh';

/** What an asset's file has beside its body. */
export interface AvatarDefinition {
  readonly face: FaceDefinition;
  readonly constraints: readonly ConstraintDefinition[];
  readonly springs: readonly Spring[];
  readonly scrolls: readonly Scroll[];
}

/**
 * The face, springs and constraints of one spawned VRM. It changes only what is drawn, so none of it is in a
 * snapshot. It lasts through a restore, and through `sim.setCharacter` with another VRM.
 */
export class Avatar {
  private readonly controls: FaceControls;
  private ownSpringWeight = 1;
  private face: Face | undefined;
  /** The standard expressions that it lacks and has said so of. */
  private readonly missed = new Set<string>();

  /** @internal */
  constructor(
    private readonly sim: AnySimulation,
    private readonly entity: Character,
  ) {
    this.controls = { fades: new Map(), target: new TargetTracker(entity, null), blinks: true };
  }

  /** Whether it blinks by itself, every 1.5 to 6 seconds. Default true. */
  get blinks(): boolean {
    return this.controls.blinks;
  }

  set blinks(blinks: boolean) {
    this.controls.blinks = Boolean(blinks);
  }

  /** What the eyes alone follow: a point in world space, or an object. Default null: the target of `lookAt`. */
  get gazeTarget(): PoseTarget | null {
    return this.controls.target.target;
  }

  set gazeTarget(target: PoseTarget | null) {
    this.controls.target.set(target);
  }

  /** How much of its springs' swing is drawn, from 0 to 1. At 0 they cost nothing. Default 1. */
  get springWeight(): number {
    return this.ownSpringWeight;
  }

  set springWeight(weight: number) {
    this.ownSpringWeight = checkNumber('springWeight', weight, 0, 1);
  }

  /**
   * Gives an expression a weight from 0 to 1, by default 1, over `fade` seconds, by default at once. Playing clips add
   * to it. A standard expression that this avatar lacks gets one warning, and any other unknown name is an error.
   *
   * @example
   * hero.avatar?.setExpression('happy', 1, 0.2);
   */
  setExpression(name: string, weight = 1, fade = 0): void {
    checkNumber("The expression's weight", weight, 0, 1);
    checkNumber('fade', fade, 0);
    const { character } = this.entity;
    if (this.indexOf(name) < 0 && weight > 0 && !this.missed.has(name)) {
      this.missed.add(name);
      console.warn(`${character.name} has no expression "${name}". Look in character.vrm.expressions first.`);
    }
    const { fades } = this.controls;
    if (!fades.has(name)) fades.set(name, { weight: 0, goal: 0, rate: 0 });
    const own = fades.get(name)!;
    if (fade === 0) own.weight = weight;
    // A game may ask on every frame, which must not start the fade again.
    else if (weight !== own.goal) own.rate = Math.abs(weight - own.weight) / fade;
    own.goal = weight;
  }

  /** The weight that an expression was last drawn with, after clips, blinks, gaze and the file's overrides. */
  getExpression(name: string): number {
    const index = this.indexOf(name);
    return this.face?.shown[index] ?? 0;
  }

  /**
   * Fades the lips to one shape, and out of the other four. `null` closes the mouth. `weight` is from 0 to 1, by
   * default 1, and `fade` is in seconds, by default 0.08.
   *
   * @example
   * hero.avatar?.setLips('aa', 0.6);
   */
  setLips(shape: LipShape | null, weight = 1, fade = 0.08): void {
    const { names } = GROUPS[MOUTH];
    if (shape !== null && !names.includes(shape))
      throw new Error(unknownName('A VRM', 'lip shape', shape, names));
    checkNumber("The lips' weight", weight, 0, 1);
    for (let at = 0; at < names.length; at++)
      this.setExpression(names[at], names[at] === shape ? weight : 0, fade);
  }

  /** @internal Runs on the model that its character has now. Returns what stops it. */
  attach(definition: AvatarDefinition): (() => void) | undefined {
    const { sim, entity } = this;
    const { scrolls } = definition;
    const hasFace = definition.face.expressions.length > 0 || definition.face.gaze !== undefined;
    const face = (this.face = hasFace ? new Face(entity, definition.face, this.controls) : undefined);
    const springs = definition.springs.length > 0 ? new Springs(entity, definition.springs) : undefined;
    const constraints = definition.constraints.map((constraint) => new Constraint(entity, constraint));
    const followers = constraints.filter((constraint) => constraint.definition.followsSprings);
    if (!face && !springs && constraints.length + scrolls.length === 0) return undefined;

    const step = (pose: Pose, seconds: number): void => {
      face?.apply(pose, seconds);
      for (let index = 0; index < constraints.length; index++) constraints[index].apply(pose);
      springs?.apply(pose, this.ownSpringWeight * pose.ikWeight, seconds);
      for (let index = 0; index < followers.length; index++) followers[index].apply(pose);
      // Characters share these, so each sets the time and none adds to it.
      for (let index = 0; index < scrolls.length; index++)
        scrolls[index].uniform.value = scrolls[index].speed * (sim.tick + pose.alpha) * sim.dt;
    };
    const removeStep = sim.addPoseStep(entity, step, ORDER);
    return () => {
      removeStep();
      face?.dispose();
      this.face = undefined;
    };
  }

  /** -1 for a standard expression that it lacks. */
  private indexOf(name: string): number {
    const { character } = this.entity;
    const names = character.vrm?.expressions ?? [];
    const index = names.indexOf(name);
    if (index >= 0 || MOODS.includes(name) || GROUPS.some((group) => group.names.includes(name)))
      return index;
    throw new Error(unknownName(character.name, 'expression', name, names));
  }
}
