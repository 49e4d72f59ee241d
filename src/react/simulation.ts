import { useFrame, useThree } from '@react-three/fiber';
import { createElement, use, useLayoutEffect, type ReactNode } from 'react';
import { createSimulation, type Entity, type Simulation as Running } from '../index.js';
import { useProvider, useSimulationOptions, type SharedSimulationProps } from './provider.js';
import { useOwned } from './use-owned.js';

/** The props of `<Simulation>`. */
export interface SimulationProps<E extends Entity = Entity> extends SharedSimulationProps<E> {
  /** While true, frames are presented and no tick runs. Default false. */
  paused?: boolean;
  /** Scales time, for slow motion. Default 1. */
  timeScale?: number;
}

/** What the `ref` of a `<Simulation>` gets. */
export type Simulation<E extends Entity = Entity> = Running<E>;

let rapierStarted: Promise<void> | undefined;

type LoopProps = Pick<SimulationProps, 'paused' | 'timeScale' | 'updatePriority'> & { sim: Running };

function Loop({ sim, paused = false, timeScale = 1, updatePriority }: LoopProps): null {
  useLayoutEffect(() => void (sim.paused = paused), [sim, paused]);
  useLayoutEffect(() => void (sim.timeScale = timeScale), [sim, timeScale]);
  const invalidate = useThree((state) => state.invalidate);
  // A canvas that draws on demand has to be woken, and then kept awake.
  useLayoutEffect(() => invalidate(), [paused]);
  useFrame((_, seconds) => {
    sim.update(seconds);
    if (!sim.paused) invalidate();
  }, updatePriority);
  return null;
}

/**
 * A simulation with a Rapier world of its own, which it updates on every frame. It suspends while Rapier starts.
 * Inside the `<Physics>` of `@react-three/rapier`, use `<RapierSimulation>` from `surefoot/react-rapier`.
 */
export function Simulation<E extends Entity = Entity>(props: SimulationProps<E>): ReactNode {
  // The real one is made in an effect, since React may throw a render away.
  use((rapierStarted ??= createSimulation().then((first) => first.dispose())));
  const { options, inputs } = useSimulationOptions(props);
  const made = useOwned(async () => {
    const value = await createSimulation(options);
    return { value, end: () => value.dispose() };
  }, inputs);
  const { paused, timeScale, updatePriority } = props;
  return useProvider(made, props, (sim) => createElement(Loop, { sim, paused, timeScale, updatePriority }));
}
