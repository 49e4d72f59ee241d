import { MathUtils, Quaternion, Vector3 } from 'three';
import {
  isFiniteVector,
  type App,
  type Capsule,
  type CharacterAsset,
  type Control,
  type Controller,
  type Entity,
  type EventDetails,
} from '../../core/index.js';
import { Anchor, Terrain } from '../ik/index.js';
import { buildOf, usualBuild, type Build } from './body/build.js';
import { findClips, type FoundClips } from './body/clips.js';
import type { Memory } from './memory.js';
import type { Move, MoveState } from './move.js';
import { readSetting, type MoveOption, type SettingOf, type TraverseOptions } from './options.js';
import type { LadderVolume } from './volumes/ladder.js';
import type { Volumes } from './volumes/volume.js';
import type { WaterVolume } from './volumes/water.js';

export type TraversalEvent =
  'traversalStart' | 'traversalEnd' | 'airJumped' | 'enteredWater' | 'leftWater' | 'submerged' | 'surfaced';

/** What the characters of one simulation share. */
export interface Course {
  readonly app: App;
  readonly waters: Volumes<WaterVolume>;
  readonly ladders: Volumes<LadderVolume>;
  readonly raise: { [Type in TraversalEvent]: (entity: Entity, details: EventDetails<Type>) => void };
}

/** A stick that is pushed less than this is at rest. */
const DEAD_ZONE = 0.1;

const ahead = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/** A character as its moves see it. All that outlasts a tick is in `memory`, or in the state of its mode. */
export class Traverser {
  readonly controller: Controller;
  readonly terrain: Terrain;
  /** What a hold hangs from on this tick. */
  readonly carrier: Anchor;
  /** The level way of the stick, of length 1 or 0, and the share of a move's speed that it asks for. */
  readonly stick = new Vector3();
  effort = 0;
  readonly facing = new Vector3();
  /** The id of the water that it is in, or -1, and how far under its surface the feet are. */
  water = -1;
  depth = 0;
  private usual: Build | undefined;
  private found: FoundClips = {};
  private searched: CharacterAsset | undefined;
  private clipCount = 0;

  constructor(
    readonly course: Course,
    readonly entity: Entity & Capsule,
    readonly options: TraverseOptions,
    readonly memory: Memory,
  ) {
    const { physics } = course.app.sim;
    this.controller = entity.controller;
    this.terrain = new Terrain(physics, entity.controller);
    this.carrier = new Anchor(physics);
  }

  get build(): Build {
    const { character } = this.entity;
    if (character) return buildOf(character);
    const { height } = this.controller.settings;
    return this.usual?.height === height ? this.usual : (this.usual = usualBuild(height));
  }

  /** They are looked for again when the character has gained some, or has another model. */
  get clips(): FoundClips {
    const { character } = this.entity;
    if (character && (character !== this.searched || character.clips.size !== this.clipCount)) {
      this.found = findClips(character, this.options.clips);
      this.searched = character;
      this.clipCount = character.clips.size;
    }
    return this.found;
  }

  /** What lengths that suit a body of 1.8 m are multiplied by. */
  get scale(): number {
    return this.build.height / 1.8;
  }

  /** Its speed along up, relative to the ground that it left. */
  get rise(): number {
    const { velocity, baseVelocity, up, grounded } = this.controller;
    return grounded ? 0 : velocity.dot(up) - baseVelocity.dot(up);
  }

  /** Its own, or that of a rider who steers it. */
  get control(): Control {
    return this.controller.controlOverride ?? this.entity.control;
  }

  get wantsJump(): boolean {
    return this.control.jump && !this.entity.animator?.blockerOf('jump');
  }

  get wantsCrouch(): boolean {
    return !!this.control.crouch && !this.entity.animator?.blockerOf('crouch');
  }

  /** The way of the stick, or with none, the way that it faces. */
  get heading(): Vector3 {
    return this.effort > 0 ? this.stick : this.facing;
  }

  has(move: MoveOption): boolean {
    return this.options[move] !== false;
  }

  setting<Option extends MoveOption>(move: Option, name: SettingOf<Option>): number {
    return readSetting(this.options, move, name, this.controller.sizeFactor);
  }

  readControl(): void {
    const { stick, controller } = this;
    const { move } = this.control;
    // Bad input is the controller's to report.
    if (isFiniteVector(move)) stick.copy(move).projectOnPlane(controller.up);
    const length = isFiniteVector(move) ? stick.length() : 0;
    // A walk is a quarter of a run, and a quarter of a swim or a climb would be a crawl.
    this.effort = length > DEAD_ZONE ? Math.sqrt(Math.min(length, 1)) : 0;
    if (this.effort > 0) stick.divideScalar(length);
    else stick.set(0, 0, 0);
    this.facing.set(0, 0, 1).applyQuaternion(controller.rotation);
  }

  /** The jump has been answered, so the controller must not take off as well. */
  consumeJump(): void {
    this.control.jump = false;
  }

  /** Returns the state of the new mode, to be filled in. */
  enter<State extends MoveState>({ name }: Move<State>): State {
    this.leave();
    this.course.app.sim.setMode(this.entity, name);
    return this.entity.movementMode!.state as State;
  }

  leave(): void {
    this.course.app.sim.setMode(this.entity, null);
  }

  /** Turns by up to `most` radians toward a direction. Returns the angle that is left. */
  turnToward(direction: Vector3, most: number): number {
    const { up, transform } = this.controller;
    const cosine = ahead.set(0, 0, 1).applyQuaternion(transform.rotation).dot(direction);
    const angle = Math.atan2(ahead.cross(direction).dot(up), cosine);
    const step = MathUtils.clamp(angle, -most, most);
    if (Math.abs(step) > 1e-9) transform.rotation.premultiply(turn.setFromAxisAngle(up, step));
    return Math.abs(angle - step);
  }
}
