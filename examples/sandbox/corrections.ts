import { lookAt, naturalMotion, placeFeet, reach, type Correction } from 'surefoot';
import { canPlaceFeet } from '../shared/gaits.js';
import type { Dummy, Sandbox } from './sandbox.js';

/** A switch for each correction. */
export function addCorrections({ sim, camera, panel, dummies, onDummy }: Sandbox): void {
  const folder = panel.addFolder('Corrections');
  const addSwitch = (name: string, isOn: boolean, set: (dummy: Dummy, isOn: boolean) => void): void => {
    const state = { isOn };
    const apply = (dummy: Dummy): void => set(dummy, state.isOn);
    onDummy.push(apply);
    folder
      .add(state, 'isOn')
      .name(name)
      .onChange(() => dummies.forEach(apply));
  };
  const addCorrection = (
    name: string,
    isOn: boolean,
    create: (dummy: Dummy) => Correction | undefined,
  ): void => {
    const corrections = new WeakMap<Dummy, Correction | undefined>();
    onDummy.push((dummy) => corrections.set(dummy, create(dummy)));
    addSwitch(name, isOn, (dummy, on) => {
      const correction = corrections.get(dummy);
      if (correction) correction.weight = Number(on);
    });
  };
  addSwitch('Natural motion', true, (dummy, isOn) =>
    isOn ? naturalMotion(sim, dummy) : dummy.naturalMotion?.remove(),
  );
  addCorrection('Place feet', true, (dummy) =>
    canPlaceFeet(dummy.character) ? placeFeet(sim, dummy) : undefined,
  );
  addCorrection('Look at the camera', false, (dummy) => lookAt(sim, dummy, camera));
  addCorrection('Reach for the camera', false, (dummy) => reach(sim, dummy, camera));
  addSwitch('Root motion', true, ({ controller }, isOn) => (controller.settings.rootMotion = isOn));
}
