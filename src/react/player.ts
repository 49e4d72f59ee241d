import { useThree } from '@react-three/fiber';
import { createElement, useLayoutEffect, type ReactNode, type Ref } from 'react';
import type { Camera } from 'three';
import { unknownName } from '../index.js';
import {
  firstPerson,
  sideView,
  thirdPerson,
  topDown,
  type BuiltInAction,
  type ThirdPerson,
  type ThirdPersonOptions,
  type ViewMode,
} from '../player/index.js';
import { CharacterContext, PlayerContext, SimulationContext, useInside } from './contexts.js';
import { useHandle } from './hooks.js';
import { changesOf, keyOf } from './key.js';
import { endUnheld, useOwned } from './use-owned.js';

/** The props of `<Player>`: the options of `thirdPerson`, and these. */
export interface PlayerProps<Action extends string = never> extends Omit<
  ThirdPersonOptions<Action>,
  'camera' | 'element'
> {
  /** The view, to which `view` applies. A change blends to the new one. Default 'thirdPerson'. */
  mode?: ViewMode;
  /** The camera to move. Default the canvas's. */
  camera?: Camera;
  /** What the mouse and fingers work on. Default the canvas. */
  element?: HTMLElement;
  /** They are mounted once it has started, so their `control` systems run after the input is read. */
  children?: ReactNode;
  /** Gets its input, camera and settings. */
  ref?: Ref<Player<Action>>;
}

/** What the `ref` of a `<Player>` gets. */
export type Player<Action extends string = never> = ThirdPerson<Action | BuiltInAction>;

const STARTERS = { thirdPerson, firstPerson, topDown, sideView };

const namesIn = (settings: object = {}): string[] => Object.keys(changesOf({}, settings));

/**
 * Puts the nearest `<Character>` above under the player's control, with a camera that follows it. New values are
 * applied in place. New `bindings` or `input`, or a setting that comes or goes, start the player again, but not the character.
 */
export function Player<Action extends string = never>(props: PlayerProps<Action>): ReactNode {
  const entity = useInside(CharacterContext, 'Character', '<Player>');
  const sim = useInside(SimulationContext, 'Simulation', '<Player>');
  const usualCamera = useThree((state) => state.camera);
  const canvas = useThree((state) => state.gl.domElement);
  const { mode = 'thirdPerson', camera = usualCamera, element = canvas, children, ref, ...options } = props;
  const { bindings, input, view, modes, ...movement } = options;
  if (!Object.hasOwn(STARTERS, mode))
    throw new TypeError(unknownName('<Player>', 'mode', mode, Object.keys(STARTERS)));
  const settings: Record<string, object | undefined> = { ...modes, [mode]: { ...modes?.[mode], ...view } };
  const names = [movement, view, ...Object.values(modes ?? {})].map(namesIn);

  const live = useOwned(() => {
    endUnheld();
    const player = sim.world.has(entity)
      ? STARTERS[mode](sim, entity, { ...options, camera, element })
      : undefined;
    return { value: player && { player, mode, settings, movement }, end: () => player?.dispose() };
  }, [sim, entity, camera, element, keyOf([bindings, input, names])]);

  useLayoutEffect(() => {
    if (!live) return;
    const { player } = live;
    Object.assign(player.settings, changesOf(live.movement, movement));
    for (const [name, given] of Object.entries(settings))
      Object.assign(player.view.modes[name as ViewMode], changesOf(live.settings[name], given));
    if (mode !== live.mode) {
      player.view.mode = mode;
      player.input.settings.pointerLock = input?.pointerLock ?? mode === 'firstPerson';
    }
    Object.assign(live, { mode, settings, movement });
  });
  useHandle(ref, live?.player);

  return live ? createElement(PlayerContext, { value: live.player }, children) : null;
}
