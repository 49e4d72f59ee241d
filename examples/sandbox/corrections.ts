import { lookAt, placeFeet, reach, type Correction } from 'surefoot';
import { watchFootSlide } from './foot-slide.js';
import type { Dummy, Sandbox } from './sandbox.js';

/** A switch for each correction, and how far the walker's feet slide with them as they are. */
export function addCorrections({ sim, camera, panel, dummies }: Sandbox, walker: Dummy): void {
  const folder = panel.addFolder('Corrections');
  const addSwitch = (name: string, isOn: boolean, create: (dummy: Dummy) => Correction): void => {
    const corrections = dummies.map(create);
    const set = (on: boolean): void => corrections.forEach((correction) => (correction.weight = Number(on)));
    folder.add({ isOn }, 'isOn').name(name).onChange(set);
    set(isOn);
  };
  addSwitch('Place feet', true, (dummy) => placeFeet(sim, dummy));
  addSwitch('Look at the camera', false, (dummy) => lookAt(sim, dummy, camera));
  addSwitch('Reach for the camera', false, (dummy) => reach(sim, dummy, camera));
  folder.add(walker.controller.settings, 'rootMotion').name('Root motion');
  folder.add(watchFootSlide(sim, walker), 'reading').name('Foot slide a step').listen().disable();
}
