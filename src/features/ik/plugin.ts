import type { App, Plugin } from '../../core/index.js';
import type { Correction } from './correction.js';

declare module '../../core/index.js' {
  interface Entity {
    /** Made by `placeFeet`, `lookAt`, `aim` and `reach`. Removing it ends them all. */
    poseCorrections?: ReadonlySet<Correction>;
  }
}

function install(app: App): App {
  app.component<ReadonlySet<Correction>>('poseCorrections', {
    with: ['character', 'animator', 'controller', 'characterView'],
    attach(_, corrections) {
      for (const correction of corrections) {
        try {
          correction.attach();
        } catch (error) {
          // The character has a new model, which lacks a joint that this one needs.
          correction.remove(0);
          app.report(error);
        }
      }
      return () => corrections.forEach((correction) => correction.detach());
    },
  });
  app.system({
    name: 'prepareCorrections',
    stage: 'afterPhysics',
    before: 'trackBodies',
    with: ['poseCorrections'],
    run(entities) {
      for (const entity of entities) {
        if (entity.poseCorrections.size === 0) app.world.removeComponent(entity, 'poseCorrections');
        else entity.poseCorrections.forEach(prepare);
      }
    },
  });
  return app;
}

const prepare = (correction: Correction): void => correction.prepare();

/** Keeps the `poseCorrections` component. The first correction installs it. */
export const ik: Plugin<App> = { name: 'ik', install };

/** Puts a correction on its character, in place of the last of its kind. It also undoes `remove`. */
export function startCorrection<Started extends Correction>(correction: Started): Started {
  const { sim, entity } = correction;
  const { world } = sim.use(ik);
  if (!entity.poseCorrections) world.addComponent(entity, 'poseCorrections', new Set());
  for (const other of entity.poseCorrections!)
    if (other !== correction && other.kind === correction.kind) other.remove();
  correction.join(entity.poseCorrections as Set<Correction>);
  return correction;
}
