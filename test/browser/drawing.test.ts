import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { hasWebGPU } from '../support/peers.js';
import { serve, type Site, type Tab } from '../support/site.js';

const root = fileURLToPath(new URL('./drawing', import.meta.url));

let site: Site;
beforeAll(async () => {
  site = await serve({ root, optimizeDeps: { entries: ['index.html'] } }, ['--enable-unsafe-webgpu']);
});
afterAll(() => site.close());

const BACKENDS = hasWebGPU ? ['webgl', 'webgpu'] : ['webgl'];

describe.each(BACKENDS)('under %s, beside a stock clone posed by AnimationMixer', (backend) => {
  let tab: Tab;
  const compare = (script: string) => tab.page.evaluate<Record<string, number>>(script);
  beforeAll(async () => {
    tab = await site.open(`?${backend}`, { realTime: true });
    expect(await tab.page.evaluate('backend')).toBe(backend);
  });
  afterEach(() => expect(tab.problems).toEqual([]));
  afterAll(() => tab.page.close());

  it.each([
    ['Run', 14],
    ['Attack2', 22],
    ['Roll', 30],
  ])('draws %s alike, with its shadow and a sword', async (clip, ticks) => {
    const { covered, different, sword } = await compare(`pose('${clip}', ${ticks}), compare('Hips', 45)`);
    expect(covered).toBeGreaterThan(2000);
    expect(sword).toBeGreaterThan(30);
    expect(different).toBeLessThan(0.01 * covered);
  });

  it('is not culled while only a raised hand is in view', async () => {
    const { covered, different } = await compare(
      `pose('Wave', 40), compare('RightFingerTips', 2, [0, 0, 0], [1, 1.5, 2])`,
    );
    expect(covered).toBeGreaterThan(2000);
    expect(different).toBeLessThan(0.02 * covered);
  });

  it('is culled out of view, and still casts its shadow there', async () => {
    const { covered, different, skinsDrawn } = await compare(
      `pose('Idle', 5), compare('Root', 40, [1.5, 0, -0.3], [-0.1, 0.6, 0])`,
    );
    expect(covered).toBeGreaterThan(2000);
    expect(different).toBeLessThan(0.01 * covered);
    expect(skinsDrawn).toBe(0);
  });

  it("draws a garment that shares the body's skeleton", async () => {
    const { covered, different, sword } = await compare(`dress(), pose('Run', 14), compare('Hips', 45)`);
    expect(sword).toBeGreaterThan(500);
    expect(different).toBeLessThan(0.01 * covered);
  });
});

it('lights a mirrored armature as three does', async () => {
  const tab = await site.open('?mirrored', { realTime: true });
  const { covered, different } = await tab.page.evaluate<Record<string, number>>(
    `pose('Wave', 40), compare('Hips', 45)`,
  );
  expect(covered).toBeGreaterThan(2000);
  expect(different).toBeLessThan(0.01 * covered);
  expect(tab.problems).toEqual([]);
  await tab.page.close();
});
