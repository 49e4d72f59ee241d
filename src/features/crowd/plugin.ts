import type { App, Plugin } from '../../core/index.js';
import { Crowd, type Backend } from './crowd.js';
import { webglBackend } from './batch.js';

/** For the simulations that `WebGLRenderer` does not draw. */
export const backends = /* @__PURE__ */ new WeakMap<App, Backend>();

/** Draws the `instanced` characters of each asset together, in one call for each mesh. `surefoot` installs it. */
export const crowds: Plugin = {
  name: 'crowds',
  install: (app) =>
    app.instancer((layout, scene) => new Crowd(layout, scene, backends.get(app) ?? webglBackend)),
};
