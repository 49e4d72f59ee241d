import type { Plugin } from '../core/plugin.js';
import { restoreCharacter, snapshotCharacter } from './character-snapshot.js';
import { loadGame } from './games/load-game.js';
import { saveGame } from './games/save-game.js';
import { SetUp } from './games/set-up.js';
import type { Host } from './host.js';
import { IdentityRegistry } from './identity-registry.js';
import { LevelShapes } from './level-shapes.js';
import { OpenWindows } from './open-windows.js';
import { restore, snapshot } from './world-snapshot.js';

/** Gives a simulation `snapshot`, `restore`, their kin for one character, `save` and `load`. */
export const snapshots: Plugin<void> = {
  name: 'snapshots',
  install(app) {
    const { context } = app;
    const host: Host = {
      context,
      registry: new IdentityRegistry(),
      levelShapes: new LevelShapes(context),
      openWindows: new OpenWindows(context),
    };
    const setUp = new SetUp(context);
    app.onDispose(() => host.levelShapes.dispose());
    context.store = {
      snapshot: (options) => snapshot(host, options),
      restore(bytes) {
        setUp.noteNewcomers();
        restore(host, bytes);
      },
      snapshotCharacter: (entity) => snapshotCharacter(host, entity),
      restoreCharacter(entity, bytes) {
        setUp.noteNewcomers();
        restoreCharacter(host, entity, bytes);
      },
      save: () => saveGame(context, setUp),
      load: (saved) => loadGame(host, setUp, saved),
    };
  },
};
