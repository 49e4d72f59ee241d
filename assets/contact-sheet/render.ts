import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { transformWithOxc } from 'vite';
import { launchChromium } from '../../test/support/chromium.js';
import type { Row, Sheet } from './page.js';

const USAGE = `Usage: npx tsx assets/contact-sheet/render.ts [options] <file.glb> [clip ...] [<file.gltf> [clip ...]]
  --out sheet.png   --views side,front,quarter,back (or degrees)   --frames 10
  --size 190x300    --centre 0.95   --span 2.2 (metres)            --turntable (circle the first frame)`;
const VIEWS: Record<string, number> = { front: 0, quarter: -40, side: -90, back: 180 };
/** Never looked up: every request is answered from the disk. */
const ORIGIN = 'http://localhost';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: 'sheet.png' },
    views: { type: 'string', default: 'side,front,quarter' },
    frames: { type: 'string', default: '10' },
    size: { type: 'string', default: '190x300' },
    centre: { type: 'string', default: '0.95' },
    span: { type: 'string', default: '2.2' },
    turntable: { type: 'boolean', default: false },
  },
});

function fail(cause: string): never {
  console.error(`${cause}\n${USAGE}`);
  process.exit(1);
}

function toNumber(text: string | undefined, option: string): number {
  return Number.isFinite(Number(text)) ? Number(text) : fail(`--${option} cannot be "${text}".`);
}

const isModel = (argument = ''): boolean => /\.(glb|gltf)$/i.test(argument);

function rowsOf(file: string, clip?: string): Row[] {
  const frames = toNumber(options.frames, 'frames');
  const shares = Array.from({ length: frames }, (_, frame) => frame / frames);
  const url = ORIGIN + pathToFileURL(file).pathname;
  if (options.turntable)
    return [{ url, clip, shots: shares.map((share) => ({ phase: 0, azimuth: -360 * share })) }];
  return options.views.split(',').map((view) => {
    const azimuth = VIEWS[view] ?? toNumber(view, 'views');
    return { url, clip, shots: shares.map((phase) => ({ phase, azimuth })) };
  });
}

if (!isModel(positionals[0])) fail('Name a .glb or .gltf file first.');
let file = '';
const rows = positionals.flatMap((argument, i) => {
  if (!isModel(argument)) return rowsOf(file, argument);
  file = existsSync(argument) ? argument : fail(`There is no file ${argument}.`);
  return i + 1 === positionals.length || isModel(positionals[i + 1]) ? rowsOf(file) : [];
});
const [width, height] = [0, 1].map((i) => toNumber(options.size.split('x')[i], 'size'));
const [centre, span] = [toNumber(options.centre, 'centre'), toNumber(options.span, 'span')];
const sheet: Sheet = { rows, width, height, centre, span };

const three = new URL('../../node_modules/three/', import.meta.url).pathname;
const imports = { three: `${three}build/three.module.js`, 'three/addons/': `${three}examples/jsm/` };
const { code } = await transformWithOxc(
  await readFile(new URL('page.ts', import.meta.url), 'utf8'),
  'page.ts',
);

const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.route('**/*', (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === '/page.js') return route.fulfill({ contentType: 'text/javascript', body: code });
    if (pathname !== '/') return route.fulfill({ path: fileURLToPath(`file://${pathname}`) });
    const body = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
    return route.fulfill({ contentType: 'text/html', body });
  });
  await page.goto(ORIGIN);
  const png = await page.evaluate<string>(
    `import('/page.js').then((m) => m.drawSheet(${JSON.stringify(sheet)}))`,
  );
  await writeFile(options.out, Buffer.from(png.split(',')[1], 'base64'));
} finally {
  await browser.close();
}
