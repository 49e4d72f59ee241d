import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview, type PreviewServer } from 'vite';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { browse, EXAMPLES_CONFIG, PHONE, shareDrawn } from '../support/site.js';

const folder = mkdtempSync(join(tmpdir(), 'surefoot-site-'));
const outDir = join(folder, 'dist/some/sub/path');

let server: PreviewServer;
let site: Awaited<ReturnType<typeof browse>>;
beforeAll(async () => {
  await build({ configFile: EXAMPLES_CONFIG, logLevel: 'error', build: { outDir } });
  const address = { host: '127.0.0.1', port: 0 };
  server = await preview({
    configFile: false,
    root: folder,
    appType: 'mpa',
    preview: address,
  });
  site = await browse(`${server.resolvedUrls!.local[0]}some/sub/path/`);
});
afterAll(async () => {
  await site.close();
  await server.close();
  rmSync(folder, { recursive: true });
});

it('links every page from the index', async () => {
  const { page, problems } = await site.open('./', { ready: `document.readyState === 'complete'` });
  const links = await page.evaluate(`[...document.links].map((link) => link.getAttribute('href'))`);
  const pages = readdirSync(outDir, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name !== 'assets',
  );
  expect(pages.length).toBeGreaterThan(1);
  for (const { name } of pages) expect(links).toContain(`./${name}/`);
  expect(problems).toEqual([]);
});

it('serves the manual from a sub-path, and its search finds a section and an API name', async () => {
  const options = { ready: `document.readyState === 'complete'`, realTime: true, ...PHONE };
  const { page, problems } = await site.open('./', options);
  await page.getByRole('link', { name: 'Manual' }).click();
  await page.locator('.col-content').getByRole('link', { name: 'Concepts' }).click();
  await page.waitForURL('**/some/sub/path/manual/concepts.html');
  expect(await page.textContent('h1')).toBe('Concepts');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);

  for (const [words, address] of [
    ['moving platforms', 'controller.html#moving-platforms'],
    ['createStage', 'functions/surefoot_stage.createStage.html'],
  ]) {
    await page.waitForLoadState();
    await page.getByRole('button', { name: 'Search' }).click();
    await page.locator('#tsd-search-input').fill(words);
    await page.getByRole('option').getByRole('link').first().click();
    await page.waitForURL(`**/some/sub/path/manual/${address}`);
  }
  expect(problems).toEqual([]);
  await page.close();
});

it.each(['minimal/', 'playground/'])(
  'plays %s from a sub-path, resizes, and fetches no debug code',
  async (path) => {
    const scripts: string[] = [];
    const prepare = async (page) =>
      page.on('request', (request) => scripts.push(...(request.url().match(/assets\/.*\.js$/) ?? [])));
    const tab = await site.open(path, { prepare, ready: '!!window.sim' });
    await tab.page.keyboard.down('KeyW');
    await tab.ticks(120);
    expect(await tab.page.evaluate('hero.transform.position.z')).toBeCloseTo(2.7, 0);

    await tab.page.setViewportSize({ width: 300, height: 500 });
    const size = `[document.querySelector('canvas').width, document.querySelector('canvas').clientHeight]`;
    await expect.poll(() => tab.page.evaluate(size)).toEqual([300, 500]);
    expect(await shareDrawn(tab, 'hero.object3d.children[0]')).toBeGreaterThan(0.005);

    // By strings from the code itself: a page that loads the panel on demand does name its files.
    const hasDebugCode = (script: string) =>
      /lil-gui-name-|surefoot-debug/.test(readFileSync(join(outDir, script), 'utf8'));
    expect(scripts.length).toBeGreaterThan(0);
    expect(scripts.filter(hasDebugCode)).toEqual([]);
    expect(readdirSync(join(outDir, 'assets')).some((name) => hasDebugCode(`assets/${name}`))).toBe(true);
    expect(tab.problems).toEqual([]);
    await tab.page.close();
  },
);

it.each(['minimal/', 'playground/'])('%s says that it is loading, and why it could not', async (path) => {
  const status = `document.getElementById('status')?.innerText`;
  let cutOff: () => void;
  const lost = new Promise<void>((resolve) => (cutOff = resolve));
  const slow = await site.open(path, {
    prepare: (page) => page.route('**/*.js', (route) => lost.then(() => route.abort())),
    ready: `/Loading/.test(${status})`,
  });
  cutOff!();
  await expect.poll(() => slow.page.evaluate(status)).toMatch(/could not start.*did not load/);
  await slow.page.close();

  const withoutWebGL = await site.open(path, {
    prepare: (page) =>
      page.addInitScript(`const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind) { return kind === '2d' ? getContext.call(this, kind) : null; }`),
    ready: `/could not start/.test(${status})`,
  });
  expect(await withoutWebGL.page.evaluate(status)).toContain('WebGL');
  await withoutWebGL.page.close();
});
