// The first of each kind of frame in a process. `cold` and `warm` each run it once, since only a fresh process shows it.
import { createSimulation, loadCharacter, naturalMotion, placeFeet, warmUp } from 'surefoot';
import { Mesh, PlaneGeometry } from 'three';
import type { Host } from './hosts/host.js';
import { millis, table } from './measure.js';

/** Returns what gives the milliseconds since. CPU time counts the compiler's threads, and the wall clock other programs, so it takes the lesser. */
function startWatch(host: Host) {
  const [cpu, wall] = [host.now(), performance.now()];
  return () => Math.min((host.now() - cpu) / 1000, performance.now() - wall);
}

export async function firstFrames(host: Host, isWarmed: boolean) {
  const character = await loadCharacter(host.files.mannequin);
  const sim = await createSimulation();
  sim.addLevel(new Mesh(new PlaneGeometry(40, 40, 40, 40).rotateX(-Math.PI / 2)));
  const hero = sim.spawn({ character });
  hero.control.move.z = 1;
  const sinceStart = startWatch(host);
  if (isWarmed) await warmUp(sim);
  const warming = sinceStart();
  function worstAfter(change: () => unknown) {
    const frames = Array.from({ length: 60 }, (_, frame) => {
      const elapsed = startWatch(host);
      if (frame === 0) change();
      sim.update(sim.dt);
      return elapsed();
    });
    return millis(Math.max(...frames));
  }
  table('`warmUp`', 'Worst frame of the first second', 'Of foot placement', 'Of natural motion', 'Of a fall')(
    isWarmed ? millis(warming) : 'Not called',
    worstAfter(() => {}),
    worstAfter(() => placeFeet(sim, hero)),
    worstAfter(() => naturalMotion(sim, hero)),
    worstAfter(() => sim.ragdoll(hero)),
  );
}
