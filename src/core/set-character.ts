import type { Animator } from '../animation/playback/animator.js';
import type { Controller, ControllerOptions } from '../character/index.js';
import { sizedDefaults } from '../character/settings.js';
import { checkOptionNames } from '../common/unknown-name.js';
import type { CharacterAsset } from '../import/index.js';
import type { Character } from './components.js';
import type { Context } from './context.js';
import { isDefaultGraph } from './default-graphs.js';
import { createAnimator, createView, longBodyOf, settingsFor, type SpawnOptions } from './spawn.js';

/** The options of `sim.setCharacter`. */
export interface SetCharacterOptions extends Pick<SpawnOptions, 'modelOffset'> {
  /** Default: the new asset's own if the character had its old asset's, and else the same definition. */
  graph?: SpawnOptions['graph'];
}

function copyParameters(from: Animator, to: Animator): void {
  const known = to.inspect().parameters;
  for (const [name, value] of Object.entries(from.inspect().parameters)) {
    if (typeof known[name] === typeof value) to.set(name, value as never);
  }
  to.timeScale = from.timeScale;
  to.paused = from.paused;
}

/** Settings that still are what the old asset suggested become what the new one does. The user's own stay. */
export function followAsset(controller: Controller, old: ControllerOptions, next: CharacterAsset): void {
  const { tuning } = controller;
  const suggested = Object.entries(old);
  const isOwn = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && tuning[name as 'height'] !== value;
  const own = Object.fromEntries(suggested.filter(isOwn).map(([name]) => [name, tuning[name as 'height']]));
  const usual = Object.entries(sizedDefaults(tuning.height)).filter((setting) => !isOwn(setting));
  const wanted = Object.entries(settingsFor(next, own)).filter(([, value]) => value !== undefined);
  Object.assign(tuning, Object.fromEntries(wanted));
  for (const [name] of usual)
    tuning[name as 'stepHeight'] = sizedDefaults(tuning.height)[name as 'stepHeight'];
  controller.wake();
}

/** A body that `longBody` measured is measured again. */
function followLength({ settings }: Controller, old: CharacterAsset, next: CharacterAsset): void {
  if (settings.front === 0) return;
  const [before, after] = [longBodyOf(old), longBodyOf(next)];
  for (const name of ['front', 'back', 'turnRadius'] as const)
    if (settings[name] === before[name]) settings[name] = after[name];
}

/** Gives an entity another asset, with a new animator and view. If that cannot be done, it throws and changes nothing. */
export function swapCharacter(
  context: Context,
  entity: Character,
  character: CharacterAsset,
  options: SetCharacterOptions,
): void {
  checkOptionNames('setCharacter()', options, ['graph', 'modelOffset']);
  const old = entity.animator.graph;
  const graph = options.graph ?? (old && !isDefaultGraph(old) ? old.toJSON() : undefined);
  const animator = createAnimator(context, character, graph);
  const characterView = createView(context, animator, options.modelOffset);
  copyParameters(entity.animator, animator);
  if (entity.controller) followAsset(entity.controller, settingsFor(entity.character), character);
  if (entity.controller) followLength(entity.controller, entity.character, character);
  context.swapped.add(entity);
  context.world.update(entity, { character, animator, characterView });
}
