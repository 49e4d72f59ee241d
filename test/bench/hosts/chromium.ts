import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { launchChromium } from '../../support/chromium.js';
import { FILES } from './files.js';

const dist = fileURLToPath(new URL('../../../dist', import.meta.url));

/** A page that is isolated gets a finer clock. */
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Bundles the jobs with the built library, as a game would be, and serves them. */
export async function startChromium() {
  const outDir = mkdtempSync(join(tmpdir(), 'surefoot-bench-'));
  const config = {
    configFile: false,
    root: import.meta.dirname,
    logLevel: 'error',
    resolve: {
      alias: [
        { find: /^surefoot$/, replacement: `${dist}/index.js` },
        { find: /^surefoot\/(\w+)$/, replacement: `${dist}/$1/index.js` },
      ],
    },
    // Names are kept, since garbage is traced by them.
    build: { outDir, target: 'es2022', minify: false },
    preview: { host: '127.0.0.1', port: 0, headers: ISOLATED },
  } as const;
  await build(config);
  const files = {};
  for (const [name, path] of Object.entries(FILES)) {
    symlinkSync(dirname(path), join(outDir, name));
    files[name] = `/${name}/${basename(path)}`;
  }
  const server = await preview(config);
  const browser = await launchChromium();
  return {
    version: browser.version(),
    async run(job: string, options: object) {
      const page = await browser.newPage();
      const session = await page.context().newCDPSession(page);
      page.on('console', (message) => message.type() === 'log' && console.log(message.text()));
      await page.exposeFunction('inspect', (method, params) => session.send(method, params));
      await page.goto(server.resolvedUrls!.local[0]);
      await page.evaluate(`runJob(...${JSON.stringify([job, files, options])})`);
      await page.close();
    },
    async close() {
      await Promise.all([browser.close(), server.close()]);
      rmSync(outDir, { recursive: true, force: true });
    },
  };
}
