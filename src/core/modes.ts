import { Vector3 } from 'three';
import type { Action } from '../animation/playback/action.js';
import type { Animator } from '../animation/playback/animator.js';
import { PRIORITY, type Controller, type Takeover } from '../character/index.js';
import { checkNumber, describe } from '../common/checks.js';
import { loadFields, saveFields, type SavedFields } from '../common/saved.js';
import { checkOptionNames, unknownName } from '../common/unknown-name.js';
import type { Capsule, Entity } from './components.js';
import type { Context } from './context.js';
import type { App } from './plugin.js';

/**
 * The clip that a mode shows, by name, or with how it plays. It loops unless `loop` is false, and then holds its end.
 * `phase`, from 0 to 1, replaces `speed`: the clip plays the short way to that share of its length in this tick.
 */
export type ModeAnimation = string | { clip: string; speed?: number; loop?: boolean; phase?: number };

/** A way of moving that replaces the built-in rules for velocity. Turning, crouching and collision go on. */
export interface Mode<State extends object = object> {
  /** Makes what it remembers for one character: numbers, flags, strings, vectors and quaternions. It is saved. */
  createState?(): State;
  /** Writes `entity.controller.velocity`, on each tick and in `stepCharacter`. It may call `sim.setMode`. */
  move(entity: Entity & Capsule, state: State, dt: number): void;
  /** What plays in place of the graph, beneath any action. A function is asked on each tick. Default: the graph. */
  animation?: ModeAnimation | ((entity: Entity & Capsule, state: State) => ModeAnimation | undefined);
  /** Whether `move` finds the velocity of the root motion already written, to keep or change. Default false. */
  rootMotion?: boolean;
  /** Seconds in which its animation fades in, over and out. Default 0.2. */
  fade?: number;
  /** Whether the graph is told that the character stands on ground meanwhile. Default false. */
  looksGrounded?: boolean;
  /** The character neither turns nor crouches by `control`, which `move` may still read. Default false. */
  ignoresControl?: boolean;
  /** The capsule is disabled and `move` is not called: move it with `controller.carryTo` in a system. Default false. */
  carries?: boolean;
  /** The members of its state that other players are sent. Default: all. */
  shared?: readonly string[];
  /** Called as a character enters it, but not by a restore or on a remote character. */
  enter?(entity: Entity & Capsule, state: State): void;
  /** Called as a character leaves it for any reason, but not by a restore or on a remote character. */
  exit?(entity: Entity & Capsule, state: State): void;
}

/** The mode that a character is in. */
export interface ActiveMode<State extends object = object> {
  /** As it was registered. */
  readonly name: string;
  /** From its `createState`. */
  readonly state: State;
}

/** The layer in which a mode's clip plays: beneath those that actions use. */
export const MODE_LAYER = -1000;
const DEFAULT_FADE = 0.2;
const OPTION_NAMES = [
  'createState',
  'move',
  'animation',
  'rootMotion',
  'fade',
  'looksGrounded',
  'ignoresControl',
  'carries',
  'shared',
  'enter',
  'exit',
];

const rootVelocity = /* @__PURE__ */ new Vector3();

export function registerMode({ modes }: Context, name: string, mode: Mode): void {
  if (modes.has(name))
    throw new Error(`There is already a mode called "${name}". Give this one another name.`);
  checkOptionNames(`The mode "${name}"`, mode, OPTION_NAMES);
  checkNumber(`The fade of the mode "${name}"`, mode.fade ?? 0, 0);
  if (typeof mode.move !== 'function')
    throw new TypeError(
      `The move of the mode "${name}" is ${describe((mode as { move: unknown }).move)}. Give a function.`,
    );
  modes.set(name, mode);
}

function findMode({ modes }: Context, name: string): Mode {
  const mode = modes.get(name);
  if (mode) return mode;
  throw new Error(`${unknownName('The simulation', 'mode', name, modes.keys())} Install its plug-in first.`);
}

export function setMode(context: Context, entity: Entity, name: string | null): void {
  if (name !== null && entity.movementMode?.name === name) return;
  const next = name === null ? undefined : { name, state: findMode(context, name).createState?.() ?? {} };
  context.world.removeComponent(entity, 'movementMode');
  if (next) context.world.addComponent(entity, 'movementMode', next);
}

function followRootMotion({ velocity, rootMotion, rotation }: Controller, dt: number): void {
  const { translation, weight } = rootMotion;
  // The height is weighted already, and the travel over the ground is not.
  rootVelocity.set(translation.x * weight, translation.y, translation.z * weight).applyQuaternion(rotation);
  velocity.multiplyScalar(1 - weight).addScaledVector(rootVelocity, 1 / dt);
}

function gapTo(phase: number, { clip: { duration }, time }: Action, loop: boolean): number {
  const gap = phase * duration - time;
  return loop && duration > 0 ? gap - duration * Math.round(gap / duration) : gap;
}

function animate(animator: Animator, wanted: ModeAnimation | undefined, mode: Mode, dt = 0): void {
  const { fade = DEFAULT_FADE, rootMotion = false } = mode;
  const { current } = animator.mixer.layer(MODE_LAYER);
  if (wanted === undefined) return current?.stop(fade);
  const { clip, speed = 1, loop = true, phase } = typeof wanted === 'string' ? { clip: wanted } : wanted;
  if (current?.clip.name === clip) {
    current.speed = phase === undefined ? speed : gapTo(phase, current, loop) / dt;
    return;
  }
  const start =
    phase === undefined ? { speed } : { speed: 0, from: phase * animator.clips.get(clip).duration };
  animator.play(clip, { layer: MODE_LAYER, loop, hold: !loop, fade, rootMotion, steer: true, ...start });
}

function enter(context: Context, entity: Entity & Capsule, { name, state }: ActiveMode): () => void {
  const { controller } = entity;
  const mode = findMode(context, name);
  const takeover: Takeover = {
    name,
    priority: PRIORITY.mode,
    writesVelocity: true,
    looksGrounded: mode.looksGrounded,
    ignoresControl: mode.ignoresControl,
    carries: mode.carries,
    steer(dt) {
      if (entity.remote) return;
      if (mode.rootMotion) followRootMotion(controller, dt);
      mode.move(entity, state, dt);
    },
    onTeleport: () => setMode(context, entity, null),
  };
  if (!context.isRestoring && !entity.remote) mode.enter?.(entity, state);
  controller.takeOver(takeover);
  return () => {
    controller.handBack(takeover);
    if (context.isRestoring || entity.remote) return;
    if (entity.animator) animate(entity.animator, undefined, mode);
    mode.exit?.(entity, state);
  };
}

export function installModes(app: App): void {
  const { context } = app;
  app.component<ActiveMode>('movementMode', {
    with: ['controller'],
    attach: (entity, active) => enter(context, entity as Entity & Capsule, active),
    save: ({ name, state }) => ({ name, state: saveFields(state, Object.keys(state)) }),
    load(saved, { previous }) {
      const { name, state } = saved as { name: string; state: SavedFields };
      const fresh = findMode(context, name).createState?.() ?? {};
      const active = previous?.name === name ? previous : { name, state: fresh };
      // A member that the mode has gained since keeps its first value.
      const known = Object.keys(active.state).filter((member) => member in state);
      loadFields(active.state, known, state);
      return active;
    },
    share: ({ name, state }) => ({
      name,
      state: saveFields(state, findMode(context, name).shared ?? Object.keys(state)),
    }),
    smooth: true,
  });
  app.system({
    name: 'animateModes',
    stage: 'animation',
    predicted: true,
    with: ['movementMode', 'controller', 'animator'],
    run(entities, dt) {
      for (const entity of entities) {
        try {
          const { name, state } = entity.movementMode;
          const mode = findMode(context, name);
          const { animation } = mode;
          const wanted =
            typeof animation === 'function' ? animation(entity as Entity & Capsule, state) : animation;
          animate(entity.animator, wanted, mode, dt);
        } catch (error) {
          setMode(context, entity, null);
          context.report(error);
        }
      }
    },
  });
}
