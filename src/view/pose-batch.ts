import type { Sphere } from 'three';
import { Block } from '../animation/kernel/block.js';
import { getKernel } from '../animation/kernel/kernel.js';
import type { PoseRecipe } from '../animation/pose/pose-recipe.js';
import type { CharacterView } from './character-view.js';
import type { Frame } from './frame.js';
import type { Binding } from './skin.js';

// The steps that kernel/assembly/recipe.ts takes around a character's recipe.
const BEGIN_POSE = 9;
const WALK = 10;
const KEEP = 11;
const SKIN = 12;

/** This many characters' objects stay in the nearest caches from one loop of `flush` to the next. */
const SIZE = 64;

/**
 * Poses many characters in one call of the kernel. A crowd's objects are not in the cache, and in short loops over
 * many characters the processor waits for several at once.
 */
export class PoseBatch {
  /** True while characters add their steps. */
  isOpen = false;
  private readonly members: (CharacterView | undefined)[] = [];
  private readonly recipes: (PoseRecipe | undefined)[] = [];
  private count = 0;
  /** Outside the kernel's memory, which may grow and move while they are written. */
  private steps = new Float64Array(0);
  private length = 0;
  private program: Block | undefined;
  private words = new Int32Array(0);
  private programWords: Int32Array = new Int32Array(0);
  /** For each skin: its binding, the bounds that it sets or grows, and where its step is. */
  private readonly bindings: (Binding | undefined)[] = [];
  private readonly bounds: (Sphere | undefined)[] = [];
  private readonly places: number[] = [];
  private skinCount = 0;

  constructor(private readonly frame: Frame) {}

  /** Has a character posed by the end of the next `flush`. Returns false if JavaScript must see its pose as it is made. */
  add(view: CharacterView): boolean {
    const { steps, nodes, body } = view;
    const canJoin =
      view.isPresented &&
      (steps?.isEmpty ?? true) &&
      !nodes?.writer &&
      (!body.group || body.group.takesPosesLate === true);
    if (canJoin) this.members[this.count++] = view;
    // A pose step may look at the characters that come before it.
    if (!canJoin || this.count === SIZE) this.flush();
    return canJoin;
  }

  /** As `binding.write`, for the pose that was last added. */
  addSkin(binding: Binding, address: number, bounds: Sphere): void {
    this.bindings[this.skinCount] = binding;
    this.bounds[this.skinCount] = bounds;
    this.places[this.skinCount++] = this.length;
    this.addStep(SKIN, binding.address, address);
  }

  flush(): void {
    const { members, recipes, count } = this;
    if (count === 0) return;
    this.count = this.length = this.skinCount = 0;
    try {
      for (let index = 0; index < count; index++) recipes[index] = this.plan(members[index]!);
      for (let index = 0; index < count; index++) recipes[index]?.readTimes();
      this.isOpen = true;
      for (let index = 0; index < count; index++)
        if (recipes[index]) this.addPose(members[index]!, recipes[index]!);
      this.run();
    } finally {
      this.isOpen = false;
      // Or it would keep characters alive that have been despawned.
      for (let index = 0; index < count; index++) members[index] = recipes[index] = undefined;
    }
  }

  /** A character's recipe for this frame, or undefined if the kernel cannot finish that later, and it has been posed. */
  private plan(view: CharacterView): PoseRecipe | undefined {
    const { mixer } = view.animator;
    const recipe = mixer.recipeAt(this.frame.alpha);
    if (recipe.canWait && !mixer.inertia) return recipe;
    view.pose(recipe);
    return undefined;
  }

  private addPose(view: CharacterView, recipe: PoseRecipe): void {
    const { stack } = view.plan.rig;
    view.detail.notePosed();
    view.version++;
    stack.prepare(recipe.deepest);
    this.addStep(BEGIN_POSE, stack.rig, stack.floor);
    this.makeRoom(recipe.length);
    recipe.writeTo(this.steps, this.length);
    this.length += recipe.length;
    this.addStep(WALK, stack.modelsAddress, 0);
    if (view.kept) this.addStep(KEEP, view.kept.block.address, 0);
    view.takePoses();
  }

  private run(): void {
    const { words, bindings, bounds, places } = this;
    if (this.length === 0) return;
    // A view has no length once the memory has grown.
    if (this.programWords.length !== words.length)
      this.programWords = (this.program = new Block(words.length)).integers;
    this.programWords.set(words);
    const { address, floats } = this.program!;
    getKernel().follow(0, 0, address, address + this.length * 8);
    let last: Sphere | undefined;
    for (let skin = 0; skin < this.skinCount; skin++) {
      bindings[skin]!.readBounds(floats, 2 * places[skin], bounds[skin]!, bounds[skin] === last);
      last = bounds[skin];
      bindings[skin] = bounds[skin] = undefined;
    }
  }

  private addStep(kind: number, address: number, value: number): void {
    this.makeRoom(2);
    this.steps[this.length++] = kind + address;
    this.steps[this.length++] = value;
  }

  private makeRoom(more: number): void {
    if (this.length + more <= this.steps.length) return;
    const steps = new Float64Array(2 * (this.length + more));
    steps.set(this.steps);
    this.steps = steps;
    this.words = new Int32Array(steps.buffer);
  }
}
