import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { serve, type OpenOptions, type Site } from './site.js';

/** Runs in the page. It lists every error that the page shows, however briefly, and counts the frames that draw. */
const WATCH = `{
  window.shownErrors = [];
  let last = '';
  new MutationObserver(() => {
    const text = [...document.querySelectorAll('#error, #banner.error, #status.failed')].map((one) => one.textContent).join('');
    if (text && text !== last) shownErrors.push(text);
    last = text;
  }).observe(document, { subtree: true, childList: true, attributeFilter: ['class'] });

  window.drawCalls = 0;
  const { drawElements } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawElements = function (...given) {
    drawCalls++;
    drawElements.apply(this, given);
  };
}`;

export type Files = Record<string, string | Uint8Array>;

async function visit(site: Site, path: string, options: OpenOptions) {
  const { page, problems } = await site.open(path, {
    realTime: true,
    ready: `document.getElementById('status')?.hidden`,
    prepare: (page) => page.addInitScript(WATCH),
    ...options,
  });
  const read = <T = number>(expression: string) => page.evaluate<T>(expression);

  /** Waits for an expression to hold on some frame. With `seconds`, it fails once the game has run that long. */
  async function until(condition: string, seconds = Infinity) {
    const lastTick = (await read('sim.tick')) + 60 * seconds;
    const outcome = await page
      .waitForFunction(`(${condition}) ? 'met' : sim.tick > ${lastTick} && 'late'`)
      .catch((cause) => Promise.reject(new Error(`Never: ${condition}\n${problems.join('\n')}`, { cause })));
    expect(await outcome.jsonValue(), `${condition}, within ${seconds} s`).toBe('met');
  }

  /** Waits for the picker to finish what `act` starts. */
  async function load(act: () => Promise<unknown>) {
    await read(`document.getElementById('picker').ariaBusy = null`);
    await act();
    await until(`document.getElementById('picker').ariaBusy === 'false'`);
  }

  return {
    page,
    problems,
    read,
    until,
    load,
    /** Lets the game run for some seconds of its own time. */
    play: async (seconds: number) => until(`sim.tick >= ${(await read('sim.tick')) + 60 * seconds}`),
    /** Holds keys down until an expression holds. */
    async hold(keys: string[], condition: string, seconds?: number) {
      for (const key of keys) await page.keyboard.down(key);
      await until(condition, seconds);
      for (const key of keys) await page.keyboard.up(key);
    },
    /** Gives files to "Open files…". */
    pick: (files: Files) =>
      load(async () => {
        const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#open')]);
        const mimeType = 'application/octet-stream';
        await chooser.setFiles(
          Object.entries(files).map(([name, content]) => ({ name, mimeType, buffer: Buffer.from(content) })),
        );
      }),
    /** The errors that the page has shown since the last call. Any that a test does not take fail it. */
    takeErrors: () => read<string[]>('shownErrors.splice(0)'),
  };
}

export type Visit = Awaited<ReturnType<typeof visit>>;

/** Serves the examples for one file of tests. Each test ends by checking its page, and following its link home. */
export function useRealClock(): (path: string, options?: OpenOptions) => Promise<Visit> {
  let site: Site;
  let open: Visit | undefined;
  beforeAll(async () => void (site = await serve()));
  afterAll(() => site.close());
  afterEach(async () => {
    if (!open) return;
    const { page, problems, read, until, takeErrors } = open;
    open = undefined;
    try {
      await until(`drawCalls > ${await read('drawCalls')}`);
      expect([...problems, ...(await takeErrors())]).toEqual([]);
      await page.getByRole('link', { name: 'All examples' }).click();
      await page.waitForURL(({ pathname }) => pathname === '/');
    } finally {
      await page.close();
    }
  });
  return async (path, options = {}) => (open = await visit(site, path, options));
}

/** The row of a lil-gui panel that has this label. */
export const row = ({ page }: Visit, label: string) =>
  page.locator('.lil-controller', { has: page.getByText(label, { exact: true }) });

/** Types a number into a row of a lil-gui panel. */
export async function enter(tab: Visit, label: string, value: number) {
  const field = row(tab, label).locator('input');
  await field.fill(String(value));
  await field.press('Enter');
}
