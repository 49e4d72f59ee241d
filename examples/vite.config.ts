import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { manualSite } from '../assets/manual-site/vite-plugin.js';
import { packageAliases } from '../vite.config.js';

const root = fileURLToPath(new URL('.', import.meta.url));
const pages = ['.', ...readdirSync(root)]
  .filter((folder) => folder !== 'dist')
  .map((folder) => join(root, folder, 'index.html'))
  .filter((page) => existsSync(page));

/** Replaces `<!-- include shared/status.html -->` with that file. */
const include: Plugin = {
  name: 'include',
  transformIndexHtml: (html) =>
    html.replace(/<!-- include (\S+) -->/g, (_, file: string) => readFileSync(join(root, file), 'utf8')),
};

export default defineConfig({
  root,
  // Relative, so that the built site works from any sub-path.
  base: './',
  appType: 'mpa',
  plugins: [include, manualSite],
  assetsInclude: ['**/*.glb'],
  resolve: { alias: packageAliases },
  build: {
    target: 'es2022',
    // Rapier's one module holds its WebAssembly, and cannot be split.
    chunkSizeWarningLimit: 6000,
    rolldownOptions: { input: pages },
  },
});
