import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { createServer, mergeConfig, type InlineConfig } from 'vite';
import { launchChromium } from './chromium.js';
import { hasWebGPU } from './peers.js';
import { PREBUNDLED } from './prebundle.js';

export const EXAMPLES_CONFIG = fileURLToPath(new URL('../../examples/vite.config.ts', import.meta.url));

/** Drawing is done in software, and costs by the pixel. */
export const SMALL = { viewport: { width: 480, height: 270 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** What others say of themselves: the software driver, Rapier 0.19 as it starts, and React Three Fiber's clock. */
const NOISE = [
  'GPU stall due to ReadPixels',
  'KHR_parallel_shader_compile',
  'deprecated parameters for the initialization function',
  'THREE.Clock: This module has been deprecated',
  ...(hasWebGPU ? [] : ['Multiple instances of Three.js']),
];
export const isNoise = (text: string) => NOISE.some((noise) => text.includes(noise));

/** Runs in the page. Time stands still there, and a frame is drawn only when the test calls `drawFrame`. */
const STOP_THE_CLOCK = `{
  const waiting = new Map();
  let id = 0, now = 1000;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(++id, callback), id);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.drawFrame = (milliseconds = 0) => {
    now += milliseconds;
    const due = [...waiting.values()];
    waiting.clear();
    for (const callback of due) callback(now);
  };
}`;

/** For `prepare`, where pages share the real clock. Drawing as fast as they can, they would starve each other. */
export const drawSeldom = (page: Page) =>
  page.addInitScript(`{
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => setTimeout(() => request(callback), 100);
  }`);

export interface OpenOptions extends BrowserContextOptions {
  /** An expression that is true once the page is ready. Default: `hero` is on `window`. */
  ready?: string;
  /** Runs before the page loads, to add routes or scripts. */
  prepare?: (page: Page) => Promise<unknown>;
  /** Leaves the page its own clock and frames. */
  realTime?: boolean;
}

/** Chromium, for pages under `origin`. */
export async function browse(origin: string, args: string[] = []) {
  const browser = await launchChromium(args);
  async function open(path: string, options: OpenOptions = {}) {
    const { ready = '!!window.hero', prepare, realTime, ...context } = options;
    const page = await browser.newPage({ ...SMALL, ...context });
    page.setDefaultTimeout(120_000);
    /** Every error and warning in the console. A test ends by expecting none. */
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.stack || error.message));
    page.on('console', (message) => {
      const isProblem = ['error', 'warning'].includes(message.type()) && !isNoise(message.text());
      if (isProblem) problems.push(message.text());
    });
    const threw = new Promise((resolve) => page.once('pageerror', resolve));
    if (!realTime) await page.addInitScript(STOP_THE_CLOCK);
    await prepare?.(page);
    await page.goto(new URL(path, origin).href, { waitUntil: 'commit' });
    // A page that threw will most likely never be ready, and the whole timeout is long to wait for that.
    const isReady = (timeout?: number) => page.waitForFunction(ready, null, { polling: 100, timeout });
    await Promise.race([isReady(), threw.then(() => isReady(10_000))]).catch((cause) => {
      throw new Error(`${path} never became ready. Its console says: ${problems.join('\n')}`, { cause });
    });
    return {
      page,
      problems,
      /** Runs ticks, and presents after each, but draws nothing. */
      ticks: (count: number) => page.evaluate(`for (let i = 0; i < ${count}; i++) sim.update(sim.dt)`),
      /** Runs the page's own frame once, with no time passing. */
      draw: () => page.evaluate('drawFrame()'),
    };
  }
  return { open, close: () => browser.close() };
}

/** Serves the examples, or what `config` says, on a free port, and starts Chromium. */
export async function serve(config: InlineConfig = {}, args: string[] = []) {
  // Its own cache, so that it never disturbs a dev server that is running.
  const cacheDir = mkdtempSync(join(tmpdir(), 'surefoot-vite-'));
  const server = await createServer({
    configFile: EXAMPLES_CONFIG,
    cacheDir,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
    ...(config.configFile === false ? config : mergeConfig(PREBUNDLED, config)),
  });
  await server.listen();
  const { open, close } = await browse(server.resolvedUrls!.local[0], args);
  return {
    open,
    async close() {
      await close();
      await server.close();
      rmSync(cacheDir, { recursive: true, force: true });
    },
  };
}

export type Site = Awaited<ReturnType<typeof serve>>;
export type Tab = Awaited<ReturnType<Site['open']>>;

/** The share of the canvas that changes when the object named by an expression is hidden. */
export function shareDrawn({ page }: Tab, object: string): Promise<number> {
  return page.evaluate(`{
    const canvas = document.querySelector('canvas');
    const grab = (visible) => {
      ${object}.visible = visible;
      drawFrame();
      const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      pen.drawImage(canvas, 0, 0);
      return new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    };
    const [hidden, shown] = [grab(false), grab(true)];
    shown.filter((pixel, index) => pixel !== hidden[index]).length / shown.length;
  }`);
}
