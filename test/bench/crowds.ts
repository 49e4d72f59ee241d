// Whole characters on a yard of boxes: ours from a plain `spawn`, and the glue that a user would write without us.
import { createSimulation, type CharacterAsset, type SpawnOptions } from 'surefoot';
import { Scene, type Object3D } from 'three';
import { beforeDrawing, cloneWithMixer, type Playing } from './peers/mixer.js';
import { DT, walkerAt } from './peers/peer.js';
import { rapier } from './peers/rapier.js';
import { addToRapier, headingOf, layOut, odometer } from './scenery.js';

export async function ourCrowd(
  character: CharacterAsset | undefined,
  count: number,
  speed: number,
  options: SpawnOptions = {},
) {
  const { scenery, starts } = layOut(count);
  const scene = new Scene();
  const sim = await createSimulation({ scene });
  addToRapier(sim.physics, scenery);
  const entities = starts.map((position) => sim.spawn({ character, position, ...options }));
  // Out of step, as the glue's are, so that they do not all read the same keys.
  entities.forEach(({ animator }, index) => animator?.advance((index % 97) / 50));
  const effort = speed / entities[0].controller.settings.groundMaxSpeed;
  const travel = odometer(entities.map(({ transform }) => transform.position));
  sim.addSystem('control', () => {
    const tick = travel.tick();
    for (let index = 0; index < count; index++) {
      const heading = headingOf(index, tick);
      entities[index].control.move.set(effort * Math.sin(heading), 0, effort * Math.cos(heading));
    }
  });
  const updateMatrices = beforeDrawing(scene);
  const frame = () => {
    sim.update(DT);
    updateMatrices();
  };
  // Half a tick ahead, so that every frame interpolates.
  sim.update(DT / 2);
  for (let settling = 0; settling < 60; settling++) frame();
  return { sim, scene, entities, frame, meanSpeed: travel.meanSpeed };
}

/** `AnimationMixer` and Rapier's built-in controller, with one tick in each frame and nothing interpolated. */
export async function glueCrowd(source: Object3D, playing: Playing, count: number, speed: number) {
  const { scenery, starts } = layOut(count);
  const walkers = starts.map(walkerAt);
  const world = await rapier(scenery, walkers);
  const characters = walkers.map(() => cloneWithMixer(source, playing));
  characters.forEach(({ mixer }, index) => mixer.update(index / 97));
  const updateMatrices = beforeDrawing(new Scene().add(...characters.map(({ model }) => model)));
  const travel = odometer(starts);
  const frame = () => {
    const tick = travel.tick();
    walkers.forEach(({ velocity }, index) =>
      velocity.set(speed * Math.sin(headingOf(index, tick)), 0, speed * Math.cos(headingOf(index, tick))),
    );
    world.tick();
    characters.forEach(({ model, mixer }, index) => {
      model.position.copy(walkers[index].feet);
      model.rotation.y = headingOf(index, tick);
      mixer.update(DT);
    });
    updateMatrices();
  };
  return { characters, frame, meanSpeed: travel.meanSpeed, free: world.free };
}
