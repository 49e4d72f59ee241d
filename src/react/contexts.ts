import { createContext, useContext, type Context } from 'react';
import type { Character, Entity, Simulation } from '../index.js';
import type { BuiltInAction, ThirdPerson } from '../player/index.js';

export const SimulationContext = /* @__PURE__ */ createContext<Simulation | undefined>(undefined);
export const CharacterContext = /* @__PURE__ */ createContext<Character | undefined>(undefined);
export const PlayerContext = /* @__PURE__ */ createContext<ThirdPerson<string> | undefined>(undefined);

export function useInside<Value>(context: Context<Value | undefined>, parent: string, user: string): Value {
  const value = useContext(context);
  if (value) return value;
  throw new Error(`${user} has no <${parent}> above it. Put its component inside one.`);
}

/** The simulation of the nearest `<Simulation>` above. */
export function useSimulation<E extends Entity = Entity>(): Simulation<E> {
  return useInside(SimulationContext, 'Simulation', 'useSimulation()') as unknown as Simulation<E>;
}

/** The entity of the nearest `<Character>` above. */
export function useCharacter(): Character {
  return useInside(CharacterContext, 'Character', 'useCharacter()');
}

/** The input, camera and settings of the nearest `<Player>` above. `Action` names your own bindings. */
export function usePlayer<Action extends string = never>(): ThirdPerson<Action | BuiltInAction> {
  return useInside(PlayerContext, 'Player', 'usePlayer()');
}
