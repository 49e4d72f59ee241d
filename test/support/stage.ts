import { fileURLToPath } from 'node:url';
import { createSimulation, type CharacterAsset, type SimulationOptions } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { BoxGeometry, Mesh } from 'three';
import { onTestFinished } from 'vitest';

export const MANNEQUIN_PATH = fileURLToPath(new URL('../../assets/mannequin.glb', import.meta.url));

let mannequin: Promise<CharacterAsset> | undefined;

/** Loaded once, so a test that edits clips must load its own. */
export const sharedMannequin = () => (mannequin ??= loadMannequin());

export function block(size: number[], centre: number[]) {
  const mesh = new Mesh(new BoxGeometry(...size));
  mesh.position.fromArray(centre);
  return mesh;
}

/** A simulation with a wide floor, disposed of when the test ends. */
export async function onFloor(options: SimulationOptions = {}) {
  const sim = await createSimulation(options);
  onTestFinished(() => sim.dispose());
  sim.addLevel(block([1000, 1, 1000], [0, -0.5, 0]));
  return sim;
}

export function steps(sim: { step(): void }, ticks: number, eachTick?: (tick: number) => void) {
  for (let tick = 0; tick < ticks; tick++) {
    sim.step();
    eachTick?.(tick);
  }
}
