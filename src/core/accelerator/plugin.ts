import { prefetchAnimators } from '../../animation/playback/prefetch.js';
import { FreeStrides } from '../../character/accelerator/free-strides.js';
import { prefetchMove, prefetchSolve } from '../../character/accelerator/prefetch.js';
import { StillScenery } from '../../character/accelerator/still-scenery.js';
import { canCountEdits } from '../../compat/rapier-edits.js';
import { LinkedObject } from '../../view/linked-object.js';
import { PoseBatch } from '../../view/pose-batch.js';
import { placeOnMount } from '../../view/rigid-mounts.js';
import type { Plugin } from '../plugin.js';
import { prefetchParameters, prefetchPlaces, prefetchSiblings } from './prefetch.js';

/**
 * Makes a crowd's frame cheaper, by skipping work whose outcome is known and batching the rest. It changes no result by a bit, so a server
 * and a client need not agree on it. `surefoot` installs it.
 */
export const accelerator: Plugin = {
  name: 'accelerator',
  install({ context }) {
    const { controllers, physics } = context;
    const { solver } = controllers;
    const strides = new FreeStrides(solver.surfaces);
    solver.shortcut = strides;
    controllers.prefetch = {
      move: prefetchMove,
      solve: (all, start) => prefetchSolve(all, start, strides.clearings),
    };
    context.prefetch = {
      parameters: prefetchParameters,
      animators: prefetchAnimators,
      places: prefetchPlaces,
    };
    LinkedObject.prefetch = prefetchSiblings;
    context.presenter.batch = new PoseBatch(context.presenter.frame);
    context.presenter.placeRigid = placeOnMount;
    if (canCountEdits(physics)) solver.surfaces.reader = new StillScenery(physics);
  },
};
