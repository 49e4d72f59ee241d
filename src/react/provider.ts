import { useThree } from '@react-three/fiber';
import type { World } from 'miniplex';
import { createElement, useLayoutEffect, type ReactElement, type ReactNode, type Ref } from 'react';
import type { Entity, LevelOfDetail, Plugin, Simulation, SimulationOptions } from '../index.js';
import { SimulationContext } from './contexts.js';
import { useHandle } from './hooks.js';
import { idOf, keyOf } from './key.js';

/** The props that `<Simulation>` and `<RapierSimulation>` both take. */
export interface SharedSimulationProps<E extends Entity = Entity> {
  /** They are mounted once the simulation has started. */
  children?: ReactNode;
  /** Gets the simulation, once it has started. */
  ref?: Ref<Simulation<E>>;
  /** Ticks per second. A change starts a new simulation. Default 60. */
  tickRate?: number;
  /** Installed beside the standard ones. Define them outside any component: a change starts a new simulation. Default none. */
  plugins?: readonly Plugin[];
  /** Your own miniplex world. A change starts a new simulation. Default a new one. */
  world?: World<E>;
  /** Poses small and unseen characters less often. The camera defaults to the canvas's. Default false. */
  levelOfDetail?: boolean | Partial<LevelOfDetail>;
  /** The priority of its `useFrame`. Default 0. */
  updatePriority?: number;
}

/** The options for `createSimulation`, and the values that call for a new simulation when they change. */
export function useSimulationOptions<E extends Entity>({
  tickRate = 60,
  plugins = [],
  world,
}: SharedSimulationProps<E>): {
  options: SimulationOptions<E>;
  inputs: unknown[];
} {
  const scene = useThree((state) => state.scene);
  return {
    options: { scene, tickRate, plugins, world },
    inputs: [scene, tickRate, world, plugins.map(idOf).join()],
  };
}

/** Gives a simulation to the children. `driver` comes first, so that its `useFrame` runs before theirs. */
export function useProvider<E extends Entity>(
  sim: Simulation<E> | undefined,
  { ref, levelOfDetail, children }: SharedSimulationProps<E>,
  driver: (sim: Simulation) => ReactElement,
): ReactElement | null {
  const camera = useThree((state) => state.camera);
  const detail = levelOfDetail ? { camera, ...(levelOfDetail === true ? {} : levelOfDetail) } : undefined;
  useHandle(ref, sim);
  useLayoutEffect(() => {
    if (!sim || !detail) return undefined;
    sim.levelOfDetail = detail;
    return () => void (sim.levelOfDetail = undefined);
  }, [sim, keyOf(detail)]);

  if (!sim) return null;
  const value = sim as unknown as Simulation;
  return createElement(SimulationContext, { value, key: idOf(sim) }, driver(value), children);
}
