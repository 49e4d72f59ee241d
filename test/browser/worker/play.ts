import { createSimulation, loadCharacter, placeFeet } from 'surefoot';
import { BoxGeometry, Mesh, Scene } from 'three';
import mannequinUrl from '../../../assets/mannequin.glb?url';

/** A roll and then a fall, from a downloaded file. Returns how far the roll went, and the last snapshot. */
export async function play() {
  const sim = await createSimulation({ scene: new Scene() });
  sim.addLevel(new Mesh(new BoxGeometry(50, 1, 50)).translateY(-0.5));
  const hero = sim.spawn({ character: await loadCharacter(mannequinUrl) });
  placeFeet(sim, hero);
  hero.animator.play('Roll', { fade: 0 });
  for (let frame = 0; frame < 90; frame++) sim.update(1 / 60);
  const rolled = hero.transform.position.z;
  sim.ragdoll(hero);
  for (let frame = 0; frame < 30; frame++) sim.update(1 / 60);
  return { rolled, snapshot: [...sim.snapshot()], hasPage: 'document' in globalThis };
}
