import type { App, Capsule, Plugin, SavedFields } from '../../core/index.js';
import { MoveTo } from './handle.js';

declare module '../../core/index.js' {
  interface Entity {
    /** The `moveTo` that is under way. Removing it cancels that. */
    moveTo?: MoveTo;
  }
  interface PluginEvents {
    /** A `moveTo` has brought it to a stand at its point. */
    arrived: object;
    /** A `moveTo` has given up, with `remaining` metres of its path to go. */
    stuck: { remaining: number };
  }
}

function install(app: App): App {
  const raiseArrived = app.event('arrived');
  const raiseStuck = app.event('stuck');
  app.component<MoveTo>('moveTo', {
    with: ['controller'],
    // It only writes `control`, which is what a client sends.
    share: false,
    attach: (_, move) => move.attach(),
    save: (move, refs) => (move.outcome ? undefined : move.save(refs)),
    load(saved, refs) {
      const { previous, owner } = refs;
      const move = previous?.entity === owner ? previous : new MoveTo(app, owner as Capsule);
      return move.load(saved as SavedFields, refs);
    },
  });
  app.system({
    name: 'followPaths',
    // After the game's `control` systems, so that it has the last word on `control.move`.
    stage: 'animation',
    after: 'bindComponents',
    with: ['moveTo', 'controller'],
    predicted: true,
    run(entities, dt) {
      for (let index = 0; index < entities.length; index++) {
        const entity = entities[index];
        const move = entity.moveTo;
        move.update(dt);
        if (move.outcome === 'arrived') raiseArrived(entity, {});
        else if (move.outcome === 'stuck') raiseStuck(entity, { remaining: move.remaining });
      }
    },
  });
  return app;
}

/** Lets snapshots and saved games hold a `moveTo`, and adds its events. The first call of `moveTo` installs it. */
export const movingTo: Plugin<App> = { name: 'movingTo', install };
