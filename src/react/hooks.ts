import { useEffect, useImperativeHandle, useInsertionEffect, useRef, type Ref, type RefObject } from 'react';
import type { Simulation, SimulationEvents, Stage } from '../index.js';
import { CharacterContext, SimulationContext, useInside } from './contexts.js';

/** Gives a ref the value, or null while there is none. */
export function useHandle<Value>(ref: Ref<Value> | undefined, value: Value | undefined): void {
  useImperativeHandle(ref, () => (value ?? null) as Value, [value]);
}

/** Holds the value of the last render, so that a new callback needs no new subscription. */
function useLatest<Value>(value: Value): RefObject<Value> {
  const latest = useRef(value);
  useInsertionEffect(() => void (latest.current = value));
  return latest;
}

/**
 * Runs `system` at `stage` of every tick or frame, with its length in seconds, while the component is mounted.
 * It always sees the last render's props, and keeps its place among the systems.
 */
export function useSystem(stage: Stage, system: (dt: number, sim: Simulation) => void): void {
  const sim = useInside(SimulationContext, 'Simulation', 'useSystem()');
  const latest = useLatest(system);
  useEffect(() => sim.addSystem(stage, (dt) => latest.current(dt, sim)), [sim, stage]);
}

/** Calls `handler` for each event of this type, from any entity, while the component is mounted. */
export function useSimulationEvent<Type extends keyof SimulationEvents>(
  type: Type,
  handler: (event: SimulationEvents[Type]) => void,
): void {
  const sim = useInside(SimulationContext, 'Simulation', 'useSimulationEvent()');
  const latest = useLatest(handler);
  useEffect(() => sim.on(type, (event) => latest.current(event)), [sim, type]);
}

/** As `useSimulationEvent`, for the events of the nearest `<Character>` above. */
export function useCharacterEvent<Type extends Exclude<keyof SimulationEvents, 'error'>>(
  type: Type,
  handler: (event: SimulationEvents[Type]) => void,
): void {
  const entity: object = useInside(CharacterContext, 'Character', 'useCharacterEvent()');
  useSimulationEvent(type, (event) => event.entity === entity && handler(event));
}
