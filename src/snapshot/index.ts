import { JointEdits } from '../compat/rapier-joint-edits.js';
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
    const jointEdits = new JointEdits(context.physics);
    context.jointListeners.add((joints) => jointEdits.noteFreed(joints));
    context.schedule.add('control', { name: 'settleJoints', run: () => jointEdits.settle() }, 'beginTick');
    context.schedule.add('beforePhysics', {
      name: 'noteJoints',
      after: 'pressGround',
      run: () => jointEdits.forget(),
    });
    const host: Host = {
      context,
      jointEdits,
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
