import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { centreOf, fingers } from '../support/devices.js';
import { hasWebGPU } from '../support/peers.js';
import { PHONE, serve, type OpenOptions, type Site, type Tab } from '../support/site.js';

const root = fileURLToPath(new URL('./views', import.meta.url));
const TINY = { viewport: { width: 160, height: 120 } };

let site: Site;
let tab: Tab;
beforeAll(async () => {
  site = await serve({ root, optimizeDeps: { entries: ['index.html'] } }, ['--enable-unsafe-webgpu']);
});
afterAll(() => site.close());
afterEach(async () => {
  expect(tab.problems).toEqual([]);
  await tab.page.close();
});

const read = <T = number>(expression: string) => tab.page.evaluate<T>(expression);

describe('first person', () => {
  async function expectHeadHidden(query: string, options: OpenOptions = {}) {
    tab = await site.open(query, { ...TINY, realTime: true, ...options });
    await read(`{
      const hat = new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.5, 0.5), new THREE.MeshBasicMaterial());
      const head = hero.object3d.getObjectByName(hero.character.humanoid.head);
      head.add(Object.assign(hat, { castShadow: true }));
      hat.scale.divide(head.getWorldScale(new THREE.Vector3()));
      player.view.mode = 'firstPerson';
    }`);
    await tab.ticks(5);
    const { head, shadow } = await read<Record<string, Record<string, number>>>('compareCameras()');
    expect(head.hidden).toBeGreaterThan(0.3 * head.covered);
    expect(head.hidden).toBeLessThan(0.9 * head.covered);
    expect(shadow.covered).toBeGreaterThan(1000);
    expect(shadow.hidden).toBe(0);
    expect(await read('shareOfBody()')).toBe(0);
    await read('player.view.orbit(0, -1.4)');
    await tab.ticks(1);
    const share = await read('shareOfBody()');
    expect([share > 0.05, share < 0.5]).toEqual([true, true]);

    await read('player.view.enabled = false');
    await tab.ticks(1);
    expect(await read('compareCameras().then(({ head }) => head.hidden)')).toBe(0);
  }

  it.each(hasWebGPU ? ['', '?webgpu'] : [''])(
    'hides the head and its hat from one camera, and keeps their shadow %s',
    (query) => expectHeadHidden(query),
  );

  it.skipIf(!hasCorpus)('does so for a skin that is one mesh', () =>
    expectHeadHidden('?character=/hero.gltf', {
      prepare: (page) =>
        page.route(
          ({ pathname }) => pathname === '/hero.gltf',
          (route) => route.fulfill({ path: corpusPath('khronos-cesium-man.gltf') }),
        ),
    }),
  );
});

it('captures the mouse inside a shadow root, frees it for top-down, and drags where it cannot', async () => {
  tab = await site.open('?shadow');
  const { mouse } = tab.page;
  await read('player.input.settings.pointerLock = true');
  await mouse.click(200, 100);
  await expect.poll(() => read('document.pointerLockElement === host')).toBe(true);
  await read(
    `canvas.dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', movementX: 100 }))`,
  );
  await tab.ticks(1);
  expect(await read('player.view.settings.yaw')).toBeCloseTo(-0.5, 6);
  await read(`player.view.mode = 'topDown'`);
  await tab.ticks(1);
  await expect.poll(() => read('!!document.pointerLockElement')).toBe(false);

  await read(`player.view.mode = 'thirdPerson', delete Element.prototype.requestPointerLock`);
  await tab.ticks(1);
  await mouse.click(200, 100);
  await tab.ticks(1);
  expect(await read(`player.input.pressed('fire')`)).toBe(true);
});

it.each(['', '?shadow'])('keeps the touch controls on a canvas that fills the screen %s', async (query) => {
  tab = await site.open(query, PHONE);
  const { page } = tab;
  await read('canvas.requestFullscreen()');
  await expect.poll(() => read('!!document.fullscreenElement')).toBe(true);
  const [stick, jump] = [
    await centreOf(page, '.surefoot-stick'),
    await centreOf(page, '.surefoot-button:text("Jump")'),
  ];
  const picture = () =>
    page.screenshot({ clip: { x: stick.x - 70, y: stick.y - 70, width: 140, height: 140 } });
  await expect
    .poll(() => read(`document.querySelector('.surefoot-touch').matches(':popover-open')`))
    .toBe(true);
  const shown = await picture();
  await read('player.input.enabled = false');
  expect(shown.equals(await picture())).toBe(false);
  await read('player.input.enabled = true');

  const set = await fingers(page);
  await set(stick);
  await set({ x: stick.x, y: stick.y - 60 });
  await set({ x: stick.x, y: stick.y - 60 }, jump);
  await tab.ticks(5);
  expect(
    await read('[hero.control.move.z.toFixed(2), hero.controller.grounded, player.view.settings.pitch]'),
  ).toEqual(['1.00', false, 0.25]);
  await set();
  await tab.ticks(1);
  expect(await read('hero.control.move.length()')).toBe(0);

  await read('document.exitFullscreen()');
  await expect.poll(() => read(`document.querySelector('.surefoot-touch').popover`)).toBe(null);
  await set({ x: stick.x, y: stick.y - 40 });
  await tab.ticks(1);
  expect(await read('hero.control.move.z')).toBeGreaterThan(0.5);
});

it('goes to a tap in the top-down view, but not to a pinch', async () => {
  tab = await site.open('', PHONE);
  await read(`player.view.mode = 'topDown'`);
  await tab.ticks(45);
  const set = await fingers(tab.page);
  await set({ x: 100, y: 200 }, { x: 200, y: 200 });
  await set();
  await tab.ticks(2);
  expect(await read('!!hero.moveTo')).toBe(false);
  const { x, y } = await read<{ x: number; y: number }>(
    '({ ...new THREE.Vector3(2, 0, -3).project(camera) })',
  );
  await set({ x: 180 * (1 + x), y: 320 * (1 - y) });
  await set();
  await tab.ticks(120);
  expect(await read('hero.transform.position.distanceTo({ x: 2, y: 0, z: -3 })')).toBeLessThan(0.06);
});
