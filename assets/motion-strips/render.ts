import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { createServer } from 'vite';
import { launchChromium } from '../../test/support/chromium.js';
import { packageAliases } from '../../vite.config.js';
import { MOMENTS } from './moments.js';
import type { Sheet, Strip } from './page.js';

const FILM_RATE = 20;
const root = fileURLToPath(new URL('../..', import.meta.url));
const mannequin = `${root}assets/mannequin.glb`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: 'strips.png' },
    character: { type: 'string', default: mannequin },
    takes: { type: 'string' },
    database: { type: 'string' },
    frames: { type: 'string', default: '12' },
    plain: { type: 'boolean', default: false },
  },
});
if (positionals.length === 0 || positionals.some((name) => !Object.hasOwn(MOMENTS, name))) {
  console.error(`Name some of these moments: ${Object.keys(MOMENTS).join(', ')}.
Options: --out strips.png (or a .gif)  --character hero.glb  --takes <folder>  --database hero.motion  --frames 12  --plain`);
  process.exit(1);
}

const isFilm = options.out.endsWith('.gif');
const strips = positionals.flatMap((name): Strip[] => {
  const moment = MOMENTS[name];
  const [by, call] = options.database
    ? (['matched', 'matchMotion'] as const)
    : (['natural', 'naturalMotion'] as const);
  const natural: Strip = { label: isFilm ? `With ${call}` : name, moment, by };
  const plain: Strip[] = options.plain ? [{ label: 'Without', moment, by: 'plain' }] : [];
  const take: Strip[] = options.takes && moment.take ? [{ label: 'Captured', moment, by: 'take' }] : [];
  return [...plain, natural, ...take];
});
const [from, to] = strips[0].moment.shown;
const served = (path: string): string => `/file${pathToFileURL(path).pathname}`;
const sheet: Sheet = {
  url: served(options.character),
  mannequin: served(mannequin),
  takes: served(options.takes ?? '.'),
  database: options.database ? served(options.database) : '',
  strips,
  isFilm,
  ...(isFilm
    ? { frames: Math.round((to - from) * FILM_RATE), width: 340, height: 280 }
    : { frames: Number(options.frames), width: 160, height: 240 }),
};

const server = await createServer({
  root,
  configFile: false,
  logLevel: 'error',
  resolve: { alias: packageAliases },
  cacheDir: 'node_modules/.vite/motion-strips',
  optimizeDeps: { noDiscovery: true, include: ['miniplex'] },
  server: { host: '127.0.0.1', port: 0, watch: null, hmr: false },
});
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.route('**/file/**', (route) =>
    route.fulfill({
      path: fileURLToPath(`file://${new URL(route.request().url()).pathname.slice('/file'.length)}`),
    }),
  );
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(`${(await server.listen()).resolvedUrls!.local[0]}blank`);
  const urls = await page.evaluate<string[]>(
    `import('/assets/motion-strips/page.ts').then((page) => page.draw(${JSON.stringify(sheet)}))`,
  );
  const input = Buffer.concat(urls.map((url) => Buffer.from(url.split(',')[1], 'base64')));
  const palette = 'split[a][b];[a]palettegen=max_colors=40[p];[b][p]paletteuse=dither=none';
  const read = ['-v', 'error', '-y', '-f', 'image2pipe', '-framerate', String(FILM_RATE), '-i', '-'];
  if (isFilm) execFileSync('ffmpeg', [...read, '-vf', palette, options.out], { input });
  else writeFileSync(options.out, input);
} finally {
  await browser.close();
  await server.close();
}
