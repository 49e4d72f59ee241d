import { defineConfig } from 'vite';
import { packageAliases } from '../vite.config.js';

export default defineConfig({
  assetsInclude: ['**/*.glb'],
  resolve: { alias: packageAliases },
});
