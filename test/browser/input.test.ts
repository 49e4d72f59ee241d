import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { centreOf, fingers } from '../support/devices.js';
import { PHONE, serve, type Site, type Tab } from '../support/site.js';

let site: Site;
let tab: Tab;
beforeAll(async () => void (site = await serve()));
afterAll(() => site.close());
afterEach(async () => {
  expect(tab.problems).toEqual([]);
  await tab.page.close();
});

const read = <T = number>(expression: string) => tab.page.evaluate<T>(expression);

it('does not move the hero while the player types', async () => {
  tab = await site.open('playground/');
  await read(
    `document.querySelector('header').insertAdjacentHTML('beforeend', '<input id="chat"><textarea></textarea><p id="note" contenteditable>.</p><p id="host"></p>')`,
  );
  await read(
    `void (document.getElementById('host').attachShadow({ mode: 'open' }).innerHTML = '<input id="inner">')`,
  );
  await tab.page.keyboard.down('KeyS');
  for (const field of ['#chat', 'textarea', '#note', '#inner']) {
    await tab.page.focus(field);
    await tab.ticks(1);
    await tab.page.keyboard.type('wasd ');
    await tab.page.keyboard.down('KeyW');
    await tab.ticks(20);
    expect(await read('[hero.control.move.length(), hero.controller.grounded]')).toEqual([0, true]);
    await tab.page.keyboard.up('KeyW');
  }
  expect(await tab.page.inputValue('#chat')).toBe('wasd w');

  // A box that was ticked keeps the focus, and must neither take Space nor stop the game.
  await read(`document.getElementById('menu').open = true`);
  await tab.page.focus('#root-motion');
  await tab.page.keyboard.press('Space');
  await tab.ticks(3);
  expect([await read('hero.controller.grounded'), await tab.page.isChecked('#root-motion')]).toEqual([
    false,
    true,
  ]);
});

it('leaves Space to a box that was reached with Tab, and takes the keys back from a list that was clicked', async () => {
  tab = await site.open('playground/', { viewport: { width: 480, height: 480 } });
  const { page } = tab;
  await read(`document.getElementById('menu').open = true`);
  await page.focus('#root-motion');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await tab.ticks(3);
  expect([await read('hero.controller.grounded'), await page.isChecked('#strafe')]).toEqual([true, true]);

  // As after it was opened and closed again. Q would choose Quaternius.
  await page.dispatchEvent('#character', 'pointerdown');
  await page.focus('#character');
  await page.keyboard.press('KeyQ');
  await tab.ticks(3);
  expect([await read(`hero.animator.isPlaying('Roll')`), await page.inputValue('#character')]).toEqual([
    true,
    'Mannequin',
  ]);
});

it('zooms by the wheel, and looks with no button down once a click has captured the mouse', async () => {
  tab = await site.open('playground/');
  const { mouse } = tab.page;
  await mouse.move(250, 150);
  await mouse.wheel(0, 300);
  await expect
    .poll(() => tab.ticks(1).then(() => read('player.view.settings.distance')))
    .toBeGreaterThan(5.5);

  await read('player.input.settings.pointerLock = true');
  await mouse.click(250, 150);
  await expect.poll(() => read('!!document.pointerLockElement')).toBe(true);
  await tab.ticks(2);
  expect(await read(`hero.animator.isPlaying('Attack1')`)).toBe(false);
  // A scripted mouse has no motion of its own while it is captured.
  const yaw = await read('player.view.settings.yaw');
  await read(
    `document.pointerLockElement.dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', movementX: 100 }))`,
  );
  await tab.ticks(1);
  expect(await read('player.view.settings.yaw')).toBeCloseTo(yaw - 0.5, 6);
  await mouse.down();
  await tab.ticks(2);
  expect(await read(`hero.animator.isPlaying('Attack1')`)).toBe(true);
  await read('player.dispose()');
  await expect.poll(() => read('!!document.pointerLockElement')).toBe(false);
});

it('fits a phone either way up, and takes a stick, a look and a button at once', async () => {
  tab = await site.open('playground/', PHONE);
  const { page } = tab;
  const menuAndMessage = (isShown: boolean) =>
    `document.getElementById('menu').open = ${isShown},
      Object.assign(document.getElementById('banner'), { hidden: ${!isShown}, textContent: 'A long message. '.repeat(6) }), 0`;
  for (const [width, height] of [
    [640, 360],
    [320, 568],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => read('game.camera.aspect')).toBeCloseTo(width / height, 6);
    const boxes = await read<DOMRect[]>(
      `${menuAndMessage(true)}, [...document.querySelectorAll('.surefoot-stick, .surefoot-button, #score, #menu, #banner')].map((one) => one.getBoundingClientRect().toJSON())`,
    );
    expect(boxes).toHaveLength(12);
    for (const box of boxes) {
      expect(Math.min(box.left, box.top, width - box.right, height - box.bottom)).toBeGreaterThan(0);
      const overlaps = boxes.filter(
        (other) =>
          other.left < box.right &&
          other.right > box.left &&
          other.top < box.bottom &&
          other.bottom > box.top,
      );
      expect(overlaps).toEqual([box]);
    }
  }

  await read(menuAndMessage(false));
  const set = await fingers(page);
  await set({ x: 160, y: 250 }, { x: 200, y: 250 });
  await set({ x: 140, y: 250 }, { x: 220, y: 250 });
  await set();
  await tab.ticks(1);
  expect(await read('player.view.settings.distance')).toBeCloseTo(4.5 / 2, 1);

  const { x, y } = await centreOf(page, '.surefoot-stick');
  const stick = { x, y: y - 60 };
  await set(stick, { x: 100, y: 250 });
  await set(stick, { x: 200, y: 250 });
  await set(stick, { x: 200, y: 250 }, await centreOf(page, '.surefoot-button:text("Jump")'));
  await tab.ticks(5);
  expect(await read('player.view.settings.yaw')).toBeCloseTo(-0.5, 2);
  expect(await read('[hero.control.move.length().toFixed(2), hero.controller.grounded]')).toEqual([
    '1.00',
    false,
  ]);
});

it('shows no touch controls until a finger is used, and removes every listener on dispose', async () => {
  tab = await site.open('playground/');
  const session = await tab.page.context().newCDPSession(tab.page);
  const listeners = async () => {
    const counts: number[] = [];
    for (const expression of ['window', 'document', `document.querySelector('canvas')`]) {
      const { result } = await session.send('Runtime.evaluate', { expression });
      counts.push(
        (await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId! })).listeners
          .length,
      );
    }
    return counts;
  };
  await read('player.dispose()');
  const before = await listeners();
  await read(
    `void (window.input = new player.input.constructor({ element: document.querySelector('canvas') }))`,
  );
  const controls = () => read(`document.querySelectorAll('.surefoot-touch').length`);
  expect(await controls()).toBe(0);
  await read(
    `document.querySelector('canvas').dispatchEvent(new PointerEvent('pointerdown', { pointerType: 'touch' }))`,
  );
  expect(await controls()).toBe(1);
  (await listeners()).forEach((count, index) => expect(count).toBeGreaterThan(before[index]));

  await read('input.dispose()');
  expect([await listeners(), await controls()]).toEqual([before, 0]);
  expect(await read(`document.querySelector('canvas').style.touchAction`)).toBe('');
});

it('switches views by the key and by the list, and finds the way to a click from above', async () => {
  tab = await site.open('playground/', { viewport: { width: 480, height: 480 } });
  const { page } = tab;
  await page.keyboard.press('KeyV');
  await tab.ticks(45);
  expect([await page.inputValue('#view'), await read('player.view.mode')]).toEqual([
    'firstPerson',
    'firstPerson',
  ]);
  expect(await read('game.camera.position.distanceTo(hero.transform.position)')).toBeLessThan(1.8);

  await read(`document.getElementById('menu').open = true`);
  await page.selectOption('#view', 'topDown');
  await read(`document.getElementById('menu').open = false, hero.controller.teleport({ x: 7, y: 0, z: 0 })`);
  await tab.ticks(45);
  // Behind the wall.
  const { x, y } = await read<{ x: number; y: number }>(
    '({ ...hero.transform.position.clone().set(11, 0, 0).project(game.camera) })',
  );
  await page.mouse.click(240 * (1 + x), 240 * (1 - y));
  await tab.ticks(240);
  expect(await read('hero.transform.position.distanceTo({ x: 11, y: 0, z: 0 })')).toBeLessThan(0.1);
});
