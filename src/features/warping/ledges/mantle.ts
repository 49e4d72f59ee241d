import type { Vector3Like } from 'three';
import {
  checkCharacter,
  checkFlag,
  checkNumber,
  checkOptionNames,
  describeValue,
  type AnySimulation,
  type Character,
  type ClipLike,
  type Subject,
} from '../../../core/index.js';
import { findArm, type ArmLike } from '../../ik/index.js';
import { warping } from '../plugin.js';
import { climbOf } from './climb.js';
import { LedgeFinder } from './find-ledge.js';
import { LedgeFrame } from './ledge-frame.js';
import { LedgePath } from './ledge-path.js';
import { checkLimits, QUERY_NAMES } from './ledge-query.js';
import { LedgeWarp } from './ledge-warp.js';
import { keepRun, planCrossing, type Climber } from './plan-crossing.js';

/** The options of `mantle`. Defaults that are lengths are multiplied by `controller.sizeFactor`. */
export interface MantleOptions {
  /** A clip whose root motion rises. Its window named `hands`, if any, says when they hold. Default `Mantle` or `Vault`. */
  clip?: ClipLike;
  /** Which way to look, in world space. Default: the way that the character faces. */
  direction?: Vector3Like;
  /** The lowest edge, in metres above the feet. Default 0.5. */
  minHeight?: number;
  /** The highest edge, in metres above the feet. Default 2 for a mantle, and 1.3 for a vault. */
  maxHeight?: number;
  /** How far the wall may be from the capsule, in metres. Default 0.6 for a mantle, and 1 for a vault. */
  reach?: number;
  /** A multiple of the clip's own pace. Default 1. */
  speed?: number;
  /** The two arms that hold the edge. Default: a humanoid's own. */
  arms?: readonly [ArmLike, ArmLike];
}

/** The options of `vault`. */
export interface VaultOptions extends MantleOptions {
  /** The thickest obstacle, in metres. Default 0.8. */
  maxThickness?: number;
  /** Whether a run goes on through it. Default: true with a `controller.handling`, such as `naturalMotion` gives. */
  keepsRun?: boolean;
}

const OPTION_NAMES = ['clip', ...QUERY_NAMES, 'speed', 'arms'];
const LONGEST_FADE = 0.2;

function cross(sim: AnySimulation, entity: Character, options: VaultOptions): LedgeWarp | undefined {
  const { animator, controller } = entity;
  const limits = checkLimits(controller, options);
  const speed = checkNumber('speed', options.speed ?? 1, 0.1, 10);
  const { arms: named = ['left', 'right'], maxThickness } = options;
  if (named.length !== 2) throw new TypeError(`arms is ${describeValue(named)}. Give two arms.`);
  const arms = named.map((arm) =>
    findArm(entity, arm, '{ arms: [[shoulder, elbow, wrist], [shoulder, elbow, wrist]] }'),
  );
  if ((options.clip === 'Mantle' || options.clip === 'Vault') && !animator.clips.has(options.clip)) {
    throw new Error(
      `${entity.character.name} has no clip "${options.clip}". Give one that rises as the option "clip", ` +
        'or load the character with { borrow: await loadMannequin() }.',
    );
  }
  const clip = animator.clips.get(options.clip!);
  const climb = climbOf(
    clip,
    arms.map(({ end }) => end),
  );
  if ((entity.motionWarp && !entity.motionWarp.outcome) || !controller.enabled) return undefined;

  const [shoulder, elbow, wrist] = [arms[0].upper, arms[0].middle, arms[0].end].map((joint) =>
    clip.rig.restPosition(joint),
  );
  const armLength = shoulder.distanceTo(elbow) + elbow.distanceTo(wrist);
  const finder = new LedgeFinder(sim.physics, controller);
  const climber: Climber = {
    controller,
    finder,
    climb,
    armLength,
    maxThickness,
    sides: arms.map(({ side }) => side),
  };
  for (const ledge of finder.edges(limits)) {
    const plan = planCrossing(climber, ledge);
    if (!plan) continue;
    const path = new LedgePath(climb, plan.crossing);
    const pace = speed * path.paceUnder(controller.gravity.length());
    if (options.keepsRun) keepRun(controller, ledge, path, pace);
    const fade = Math.min(LONGEST_FADE, path.grab - path.from) / pace;
    const action = animator.play(clip, { from: path.from, speed: pace, fade });
    const frame = new LedgeFrame(sim.physics).attach(ledge, controller.up, sim.dt);
    return new LedgeWarp(
      sim.use(warping),
      entity,
      action,
      { ledge, path, arms, wrists: plan.wrists },
      frame,
    ).start();
  }
  return undefined;
}

/** An option that is given as undefined still gets its default. */
function withDefaults(
  { controller }: Character,
  options: VaultOptions,
  clip: string,
  maxHeight: number,
  reach: number,
): VaultOptions {
  return {
    ...options,
    clip: options.clip ?? clip,
    maxHeight: options.maxHeight ?? maxHeight * controller.sizeFactor,
    reach: options.reach ?? reach * controller.sizeFactor,
  };
}

/**
 * Climbs onto the ledge ahead, from the ground or the air. Returns undefined, and does nothing, if there is no ledge,
 * if there is no room on it, or if the character is in the middle of another warp.
 *
 * @example
 * sim.addSystem('control', () => {
 *   if (hero.control.jump && (vault(sim, hero) ?? mantle(sim, hero))) hero.control.jump = false;
 * });
 */
export function mantle(
  sim: AnySimulation,
  entity: Subject,
  options: MantleOptions = {},
): LedgeWarp | undefined {
  checkOptionNames('mantle()', options, OPTION_NAMES);
  const character = checkCharacter('mantle', sim, entity);
  return cross(sim, character, withDefaults(character, options, 'Mantle', 2, 0.6));
}

/** As `mantle`, but goes over a thin obstacle and lands beyond it. */
export function vault(
  sim: AnySimulation,
  entity: Subject,
  options: VaultOptions = {},
): LedgeWarp | undefined {
  checkOptionNames('vault()', options, [...OPTION_NAMES, 'maxThickness', 'keepsRun']);
  checkFlag('keepsRun', options.keepsRun);
  const character = checkCharacter('vault', sim, entity);
  const thickest = options.maxThickness ?? 0.8 * character.controller.sizeFactor;
  const maxThickness = checkNumber('maxThickness', thickest, 0, 100);
  return cross(sim, character, {
    ...withDefaults(character, options, 'Vault', 1.3, 1),
    maxThickness,
    keepsRun: options.keepsRun ?? character.controller.handling !== null,
  });
}
