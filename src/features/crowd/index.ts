import type { Plugin } from '../../core/index.js';
import { Crowd } from './crowd.js';

/** Draws the `instanced` characters of each asset together, in one call for each mesh. `surefoot` installs it. */
export const crowds: Plugin = {
  name: 'crowds',
  install: (app) => app.instancer((layout, scene) => new Crowd(layout, scene)),
};
