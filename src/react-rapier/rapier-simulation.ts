import type { World } from '@dimforge/rapier3d-compat';
import { useFrame } from '@react-three/fiber';
import { useAfterPhysicsStep, useBeforePhysicsStep, useRapier } from '@react-three/rapier';
import { createElement, useRef, type ReactElement, type ReactNode } from 'react';
import { MathUtils } from 'three';
import { holdWorld, unwrapWorld } from '../compat/react-three-rapier.js';
import { createSimulation, type Entity, type RapierModule, type Simulation } from '../index.js';
import { useProvider, useSimulationOptions, type SharedSimulationProps } from '../react/provider.js';
import { useOwned, useThrow } from '../react/use-owned.js';
import { useAlpha } from './use-alpha.js';

/** In seconds: the most of a frame that cameras and pose steps are told of, as in `sim.update`. */
const LONGEST_FRAME = 0.25;
/** Rapier keeps its time step in single precision. */
const STEP_TOLERANCE = 1e-5;

/** Wraps each step of `<Physics>` in a tick, and presents where it draws its bodies. */
function Driver({ sim, updatePriority }: { sim: Simulation; updatePriority?: number }): ReactElement {
  const { marker, readAlpha } = useAlpha();
  const fail = useThrow();
  const isMidTick = useRef(false);

  useBeforePhysicsStep(() => {
    // Another callback may have thrown before the last step.
    if (!isMidTick.current) sim.beforePhysics();
    isMidTick.current = true;
  });
  useAfterPhysicsStep(({ timestep }) => {
    if (!isMidTick.current) return;
    isMidTick.current = false;
    sim.afterPhysics();
    if (Math.abs(timestep / sim.dt - 1) < STEP_TOLERANCE) return;
    fail(
      new Error(
        `<Physics> steps ${+(1 / timestep).toFixed(2)} times a second, and <RapierSimulation> ticks ${+(1 / sim.dt).toFixed(2)} times. ` +
          'Give a tickRate of 1 / timeStep. The timeStep must be a number, and not "vary".',
      ),
    );
  });
  useFrame((_, seconds) => {
    if (!isMidTick.current) sim.present(readAlpha(), MathUtils.clamp(seconds, 0, LONGEST_FRAME));
  }, updatePriority);
  return marker;
}

/**
 * As `<Simulation>`, on the world of the `<Physics>` above and on its step, whichever copy of Rapier that has.
 * `tickRate` must be one over its `timeStep`, and `updatePriority` no lower than its own. Pause it there.
 */
export function RapierSimulation<E extends Entity = Entity>(props: SharedSimulationProps<E>): ReactNode {
  // Its types are those of its own copy.
  const { world, rapier } = useRapier() as unknown as { world: World; rapier: RapierModule };
  const { options, inputs } = useSimulationOptions(props);
  const made = useOwned(
    async (physics: World) => {
      const release = holdWorld(physics);
      const value = await createSimulation({ ...options, physics, rapier }).catch((error: unknown) => {
        release();
        throw error;
      });
      const end = (): void => {
        value.dispose();
        release();
      };
      return { value, end };
    },
    [world, ...inputs],
    () => unwrapWorld(world, rapier),
  );
  const { updatePriority } = props;
  return useProvider(made, props, (sim) => createElement(Driver, { sim, updatePriority }));
}
