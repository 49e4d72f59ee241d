import { showDebug } from 'surefoot/debug';
import type { Sandbox } from './sandbox.js';

/** Stops time, steps it, and shows what the physics sees. */
export function addInspecting({ sim, scene, panel }: Sandbox): void {
  const debug = showDebug(sim, { scene, panel: false });
  const { overlays } = debug;
  for (const name of Object.keys(overlays) as (keyof typeof overlays)[])
    overlays[name] = name === 'otherCharacters';

  panel
    .add(sim, 'paused')
    .name('Pause')
    .listen()
    .onChange((isPaused: boolean) => isPaused && debug.pause());
  panel.add(debug, 'step').name('Step one tick');
  panel.add(sim, 'timeScale', 0.05, 2, 0.05).name('Time scale');
  panel
    .add(overlays, 'limbs')
    .name('Show colliders')
    .onChange((isOn: boolean) => (overlays.capsule = isOn));
  panel.add(overlays, 'joints').name('Show joints');
  panel.add(overlays, 'colliders').name('Show all of Rapier');
}
