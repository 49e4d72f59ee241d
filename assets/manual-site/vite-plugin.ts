import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Plugin } from 'vite';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
const TYPEDOC = [
  '--import',
  'tsx',
  'node_modules/typedoc/bin/typedoc',
  '--plugin',
  './assets/manual-site/plugin.ts',
];
const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.gif': 'image/gif',
  '.jpg': 'image/jpeg',
};

/** Any warning, such as one of a broken link, is an error. */
async function buildManual(folder: string): Promise<void> {
  const args = [...TYPEDOC, '--out', folder, '--examplesUrl', '../', '--logLevel', 'Warn'];
  await promisify(execFile)(process.execPath, args, { cwd: REPOSITORY }).catch(({ stdout, stderr }) => {
    throw new Error(`The manual did not build.\n${stdout}${stderr}`);
  });
}

/** Puts the manual and the API reference at `manual/`. The dev server builds them once, when they are first opened. */
export const manualSite: Plugin = {
  name: 'manual-site',
  async writeBundle({ dir }) {
    await buildManual(resolve(dir!, 'manual'));
  },
  configureServer({ middlewares, config }) {
    const folder = join(config.cacheDir, 'manual');
    let built: Promise<void> | undefined;
    async function serve(url: string, response: ServerResponse, next: () => void): Promise<void> {
      await (built ??= buildManual(folder));
      // Parsing resolves every "..", so the path stays inside the folder.
      const path = new URL(url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
      const body = await readFile(join(folder, path)).catch(() => undefined);
      if (!body) return next();
      response
        .setHeader('Content-Type', CONTENT_TYPES[extname(path)] ?? 'application/octet-stream')
        .end(body);
    }
    middlewares.use('/manual/', (request, response, next) => {
      serve(request.url!, response, next).catch((error: unknown) => {
        built = undefined;
        next(error);
      });
    });
  },
};
