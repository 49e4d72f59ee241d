import type { App, Character, Plugin, SavedFields } from '../../core/index.js';
import { ik } from '../ik/index.js';
import { NaturalMotion } from './handle.js';

declare module '../../core/index.js' {
  interface Entity {
    /** Made by `naturalMotion`. Removing it ends that. */
    naturalMotion?: NaturalMotion;
  }
}

function install(app: App): App {
  app.sim.use(ik);
  app.component<NaturalMotion>('naturalMotion', {
    with: ['character', 'animator', 'controller'],
    attach: (_, motion) => motion.attach(),
    save: (motion) => motion.save(),
    load(saved, { previous, owner }) {
      const motion = previous?.entity === owner ? previous : new NaturalMotion(app, owner as Character);
      return motion.load(saved as SavedFields);
    },
    // A client works the steps out for itself, from the stick.
    share: (motion) => motion.saveSettings(),
    follow(entity, shared) {
      const motion = entity.naturalMotion ?? new NaturalMotion(app, entity as Character);
      motion.loadSettings(shared as SavedFields);
      if (!entity.naturalMotion) motion.start();
    },
  });
  app.system({
    name: 'moveNaturally',
    stage: 'animation',
    after: 'feedParameters',
    predicted: true,
    remote: true,
    with: ['naturalMotion', 'character', 'animator', 'controller'],
    run(entities, dt) {
      for (let index = 0; index < entities.length; index++) entities[index].naturalMotion.mover?.update(dt);
    },
  });
  return app;
}

/** Lets snapshots and saved games hold natural motion. `naturalMotion` installs it, and so does `surefoot`. */
export const naturalMotions: Plugin<App> = { name: 'naturalMotion', install };
