import { MachineNode } from '../../animation/graph/nodes/machine-node.js';
import { Action, type PlayOptions } from '../../animation/playback/action.js';
import type { Animator } from '../../animation/playback/animator.js';
import { saveOptions } from '../../animation/saving/actions.js';
import type { Entity } from '../../core/components.js';
import { isDefaultGraph } from '../../core/default-graphs.js';
import { MODE_LAYER } from '../../core/modes.js';
import type { SavedAnimation } from './format.js';
import { changesFrom, ownParameters, type Baseline } from './set-up.js';

/** By name. One with no name goes by its place among those that have none. */
function machinesOf({ mixer }: Animator): Map<string, MachineNode> {
  const machines = (mixer.root?.list() ?? []).filter((node) => node instanceof MachineNode);
  let unnamed = 0;
  return new Map(machines.map((machine) => [machine.spec.name ?? `#${unnamed++}`, machine]));
}

/** A mode plays its own clip again by itself. */
function lasts(action: Action): boolean {
  const isEndless = action.left === Infinity || !!action.options.hold;
  return isEndless && action.outcome !== 'interrupted' && action.layer !== MODE_LAYER;
}

/** What of an entity's animation is lasting state. A default graph finds its own way back from the controller. */
export function saveAnimation(entity: Entity, baseline: Baseline | undefined): SavedAnimation | undefined {
  const { animator } = entity;
  if (!animator) return undefined;
  const machines = animator.graph && !isDefaultGraph(animator.graph) ? [...machinesOf(animator)] : [];
  const moved = machines.filter(([, { state, spec }]) => state !== spec.stateNames[spec.initial]);
  const actions = animator.playing.filter((playback) => playback instanceof Action).filter(lasts);
  const saved: SavedAnimation = {
    parameters: changesFrom(baseline?.parameters ?? {}, ownParameters(entity) ?? {}),
    states:
      moved.length > 0 ? Object.fromEntries(moved.map(([name, { state }]) => [name, state])) : undefined,
    actions:
      actions.length > 0
        ? actions.map((action) => ({
            clip: action.clip.name,
            time: action.time,
            options: { ...saveOptions(action), speed: action.speed, weight: action.weight },
          }))
        : undefined,
  };
  return Object.values(saved).some(Boolean) ? saved : undefined;
}

/** Whatever names a parameter, a state or a clip that the game no longer has is passed over. */
export function loadAnimation(entity: Entity, saved: SavedAnimation = {}, baseline: Baseline): void {
  const animator = entity.animator!;
  const known = ownParameters(entity) ?? {};
  for (const [name, value] of Object.entries({ ...baseline.parameters, ...saved.parameters }))
    if (typeof known[name] === typeof value) animator.set(name, value as never);

  const { tick, root } = animator.mixer;
  root?.restart(tick);
  for (const [name, machine] of machinesOf(animator)) {
    const state = machine.spec.stateNames.indexOf(saved.states?.[name] ?? '');
    if (state >= 0) machine.cutTo(state, tick);
  }
  animator.mixer.reweigh();

  animator.stop(0);
  for (const { clip, time, options } of saved.actions ?? []) {
    if (!animator.clips.has(clip)) continue;
    const from = Math.min(time, animator.clips.get(clip).duration);
    animator.play(clip, { ...(options as PlayOptions), from, fade: 0, queue: false, inertialize: false });
  }
}
