import type { Page } from 'playwright-core';
import { PHONE, type OpenOptions, type Tab } from './site.js';

/** A player's hands. `push` takes a world direction, or zeros to let go, and expects the camera at its first yaw. */
export interface Hands {
  push(x: number, z: number): Promise<unknown>;
  attack(): Promise<unknown>;
}

/** Puts a scripted gamepad at `window.pad`. */
export function plugInGamepad(page: Page) {
  return page.addInitScript(`
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [pad];`);
}

/** Returns what sets the fingers on the screen to a list of points. */
export async function fingers(page: Page) {
  const session = await page.context().newCDPSession(page);
  let down = 0;
  return (...points: { x: number; y: number }[]) => {
    const type = points.length > down ? 'touchStart' : points.length > 0 ? 'touchMove' : 'touchEnd';
    if (down + points.length === 0) return Promise.resolve();
    down = points.length;
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    return session.send('Input.dispatchTouchEvent', { type, touchPoints });
  };
}

export async function centreOf(page: Page, selector: string) {
  const { x, y, width, height } = (await page.locator(selector).boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

function keyboard({ page }: Tab): Hands {
  const held = new Set<string>();
  return {
    async push(x, z) {
      const keys = { KeyW: z > 0.38, KeyS: z < -0.38, KeyA: x > 0.38, KeyD: x < -0.38 };
      for (const [key, isDown] of Object.entries(keys)) {
        if (isDown && !held.has(key)) await page.keyboard.down(key).then(() => held.add(key));
        if (!isDown && held.delete(key)) await page.keyboard.up(key);
      }
    },
    attack: () => page.keyboard.press('KeyF'),
  };
}

/** Steers by dragging the camera round, with only W for the feet. */
function mouse(tab: Tab): Hands {
  const { mouse } = tab.page;
  const keys = keyboard(tab);
  return {
    async push(x, z) {
      await keys.push(0, Math.hypot(x, z));
      const turn = Math.atan2(x, z) - (await tab.page.evaluate<number>('player.view.settings.yaw'));
      const pixels = Math.max(-200, Math.min(200, Math.atan2(Math.sin(turn), Math.cos(turn)) / 0.005));
      if ((x === 0 && z === 0) || Math.abs(pixels) < 20) return;
      await mouse.move(250, 150);
      await mouse.down();
      await mouse.move(250 - pixels, 150);
      await mouse.up();
    },
    attack: () => mouse.click(250, 150),
  };
}

async function touch({ page }: Tab): Promise<Hands> {
  const set = await fingers(page);
  const stick = await centreOf(page, '.surefoot-stick');
  return {
    push: (x, z) => (x === 0 && z === 0 ? set() : set({ x: stick.x - 30 * x, y: stick.y - 30 * z })),
    attack: async () => set(await centreOf(page, '.surefoot-button:text("Attack")')).then(() => set()),
  };
}

function gamepad({ page, ticks }: Tab): Hands {
  const hold = (value: number) =>
    page.evaluate(`pad.buttons[2] = { pressed: ${value > 0}, value: ${value} }`);
  return {
    push: (x, z) => page.evaluate(`pad.axes = [${-0.7 * x}, ${-0.7 * z}, 0, 0]`),
    attack: () =>
      hold(1)
        .then(() => ticks(1))
        .then(() => hold(0)),
  };
}

export const DEVICES: Record<string, { options: OpenOptions; hands: (tab: Tab) => Hands | Promise<Hands> }> =
  {
    keyboard: { options: {}, hands: keyboard },
    mouse: { options: {}, hands: mouse },
    touch: { options: PHONE, hands: touch },
    gamepad: { options: { prepare: plugInGamepad }, hands: gamepad },
  };

/** Steers the hero to a place on the map, and lets go. */
export async function walkTo(tab: Tab, hands: Hands, x: number, z: number) {
  for (let leg = 0; leg < 300; leg++) {
    const at = await tab.page.evaluate<{ x: number; z: number }>('({ ...hero.transform.position })');
    const distance = Math.hypot(x - at.x, z - at.z);
    if (distance < 0.3) return hands.push(0, 0);
    await hands.push((x - at.x) / distance, (z - at.z) / distance);
    await tab.ticks(distance > 1.5 ? 15 : 5);
  }
  const place = await tab.page.evaluate('hero.transform.position.toArray()');
  throw new Error(`The hero did not get to (${x}, ${z}). It is at (${place}).`);
}

/** Runs ticks until an expression holds, and fails if it does not within some seconds of the game's time. */
export async function until({ page }: Tab, condition: string, seconds = 15) {
  const script = `{ let left = ${60 * seconds}; while (!(${condition}) && left-- > 0) sim.update(sim.dt); left >= 0 }`;
  if (!(await page.evaluate(script))) throw new Error(`Not within ${seconds} s: ${condition}`);
}
