import type { EventHandlers } from '@react-three/fiber';
import { createElement, useLayoutEffect, type ReactNode, type Ref } from 'react';
import type { Character as Spawned, LoadCharacterOptions } from '../index.js';
import { useCharacterAsset, type AssetSource } from './assets.js';
import { LiveCharacter, readOptions, type CharacterOptions } from './character-options.js';
import { CharacterContext, SimulationContext, useInside } from './contexts.js';
import { useHandle } from './hooks.js';
import { endUnheld, useOwned } from './use-owned.js';

/** The props of `<Character>`. It also takes pointer events, such as `onClick`. */
export interface CharacterProps extends CharacterOptions, EventHandlers {
  /** Its model. A change swaps the model, and keeps the entity. */
  src: AssetSource;
  /** The options of `loadCharacter`, such as `clips`. Default none. */
  load?: LoadCharacterOptions;
  /** The name of its linked object. Default none. */
  name?: string;
  /** Whether it is drawn. Default true. */
  visible?: boolean;
  /** They are mounted once it has spawned. Objects among them move with its feet. */
  children?: ReactNode;
  /** Gets the entity, once it has spawned. */
  ref?: Ref<Spawned>;
}

/** What the `ref` of a `<Character>` gets. */
export type Character = Spawned;

/** Spawns a character, and removes it when it is unmounted. It suspends while its file loads. */
export function Character({
  src,
  load,
  name = '',
  visible = true,
  children,
  ref,
  ...rest
}: CharacterProps): ReactNode {
  const sim = useInside(SimulationContext, 'Simulation', '<Character>');
  const [handlers, options]: Record<string, unknown>[] = [{}, {}];
  for (const [prop, value] of Object.entries(rest))
    (/^on[A-Z]/.test(prop) ? handlers : options)[prop] = value;
  const wanted = readOptions(useCharacterAsset(src, load), options);

  const live = useOwned(() => {
    endUnheld();
    const value = new LiveCharacter(sim, wanted);
    return { value, end: () => void sim.world.remove(value.entity) };
  }, [sim]);
  useLayoutEffect(() => live?.update(wanted));
  useHandle(ref, live?.entity);

  if (!live) return null;
  const linked = createElement(
    'primitive',
    { ...handlers, object: live.entity.object3d, name, visible },
    children,
  );
  return createElement(CharacterContext, { value: live.entity }, linked);
}
