import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { DEVICES, plugInGamepad, until, walkTo, type Hands } from '../support/devices.js';
import { serve, shareDrawn, type Site, type Tab } from '../support/site.js';
import { slidingGltf } from '../support/small-files.js';

let site: Site;
let tab: Tab;
beforeAll(async () => void (site = await serve()));
afterAll(() => site.close());
afterEach(() => expect(tab.problems).toEqual([]));

const read = <T = number>(expression: string) => tab.page.evaluate<T>(expression);
const place = (x: number, y: number, z: number) =>
  read(`hero.controller.teleport({ x: ${x}, y: ${y}, z: ${z} }, { x: 0, y: 0, z: 0, w: 1 })`).then(() =>
    tab.ticks(2),
  );
/** The height of the platform that is, for now, at this x on the line of the lifts. */
const platformAt = (x: number) =>
  `sim.world.entities.find(({ follow, object3d: { position } }) => follow && position.z === 15.5 && Math.abs(position.x - ${x}) < 0.01)?.object3d.position.y`;
const PATIENT = { timeout: 60_000 };
const CRATES = `sim.world.with('crate').entities.map(({ crate }) => crate)`;

it.each(Object.keys(DEVICES))('is played by %s: stairs, a pickup, a lift and a hit', async (device) => {
  tab = await site.open('playground/', DEVICES[device].options);
  const hands = await DEVICES[device].hands(tab);

  await walkTo(tab, hands, 4.5, 7);
  await walkTo(tab, hands, 4.5, 13.5);
  expect(await read('hero.transform.position.y')).toBeCloseTo(2, 1);
  expect(await tab.page.textContent('#gems')).toBe('1 / 7');

  await walkTo(tab, hands, 2.7, 15.5);
  await until(tab, `${platformAt(0.5)} > 4`);
  await until(tab, `${platformAt(0.5)} < 1`);
  await walkTo(tab, hands, 0.5, 15.5);
  await until(tab, 'hero.transform.position.y < 0.2');
  await until(tab, 'hero.transform.position.y > 4.95 && hero.controller.grounded');

  await walkTo(tab, hands, -3.5, 15.5);
  await walkTo(tab, hands, -4.1, 8.4);
  await tab.ticks(30);
  expect(await read(`${CRATES}.every((crate) => Math.abs(crate.translation().z - 7) < 0.1)`)).toBe(true);
  await hands.attack();
  await tab.ticks(60);
  expect(await read(`Math.min(...${CRATES}.map((crate) => crate.translation().z))`)).toBeLessThan(5.5);

  // In the open, since the crates may have fallen between the hero and the camera.
  await place(0, 0, 0);
  expect(await shareDrawn(tab, 'hero.object3d.children[0]')).toBeGreaterThan(0.005);
  await tab.page.close();
});

describe('in one game', () => {
  let hands: Hands;
  const gems = () => read('game.score.gems');
  beforeAll(async () => {
    tab = await site.open('playground/', { prepare: plugInGamepad });
    hands = await DEVICES.gamepad.hands(tab);
  });

  it('the hero runs, waves as it runs, and jumps', async () => {
    const { keyboard } = tab.page;
    await keyboard.down('ShiftLeft');
    await keyboard.down('KeyW');
    await tab.ticks(30);
    await keyboard.press('KeyG');
    const start = await read('hero.transform.position.z');
    await tab.ticks(40);
    expect((await read('hero.transform.position.z')) - start).toBeCloseTo((5 * 40) / 60, 0);
    expect(
      await read(`hero.object3d.getObjectByName('RightHand').getWorldPosition(game.camera.up.clone()).y`),
    ).toBeGreaterThan(1.4);
    await keyboard.up('KeyW');
    await keyboard.up('ShiftLeft');
    await keyboard.down('Space');
    await until(tab, 'hero.transform.position.y > 1.5', 1);
    await keyboard.up('Space');
    await tab.ticks(90);
  });

  it('a roll travels by its clip, and on the spot with root motion off', async () => {
    const roll = async () => {
      await place(0, 0, 0);
      await tab.page.keyboard.press('KeyQ');
      await tab.ticks(90);
      return read('hero.transform.position.z');
    };
    expect(await roll()).toBeGreaterThan(2.7);
    await tab.page.dispatchEvent('#root-motion', 'click');
    expect(await roll()).toBeCloseTo(0, 2);
    await tab.page.dispatchEvent('#root-motion', 'click');
  });

  it('a jump toward the terrace mantles it', async () => {
    await place(15, 0, 18.6);
    await read('hero.transform.rotation.set(0, 1, 0, 0), 0');
    await hands.push(0, -1);
    await tab.ticks(10);
    await tab.page.keyboard.press('Space');
    await until(tab, `hero.animator.isPlaying('Mantle')`, 1);
    await hands.push(0, 0);
    await tab.ticks(120);
    expect(await read('hero.transform.position.y')).toBeCloseTo(2, 1);
  });

  it('the crawl space lets in only a hero that crouches', async () => {
    await place(15, 0, -4.5);
    await hands.push(0, 1);
    await tab.ticks(90);
    expect(await read('hero.transform.position.z')).toBeLessThan(-3.2);
    await tab.page.keyboard.down('KeyC');
    await walkTo(tab, hands, 15, -0.5);
    await tab.page.keyboard.up('KeyC');
    await tab.ticks(30);
    expect([await gems(), await read('hero.controller.crouching')]).toEqual([1, true]);
    expect(await read('game.camera.position.y')).toBeLessThan(1.3);

    // Across the tunnel, the camera has less than a metre.
    await read('player.view.settings.yaw = 1.2');
    await tab.ticks(2);
    expect(await read(`hero.object3d.getObjectByProperty('isMesh', true).material.opacity`)).toBeLessThan(
      0.5,
    );
    expect(await shareDrawn(tab, 'hero.object3d.children[0]')).toBeGreaterThan(0.02);
    await read('player.view.settings.yaw = 0');
  });

  it('the seesaw tips under the hero, and its gem is a jump from the high end', async () => {
    await place(7.5, 0, -10);
    await walkTo(tab, hands, 13, -10);
    await hands.push(1, 0);
    await tab.page.keyboard.down('Space');
    await until(tab, 'game.score.gems === 2', 1);
    await tab.page.keyboard.up('Space');
    await hands.push(0, 0);
    await place(14.5, 2, -10);
    await tab.ticks(240);
    expect(await read('hero.transform.position.y')).toBeLessThan(0.6);
  });

  it('the spinner carries the hero round, and its perch is a jump from a gem', async () => {
    const perch = `sim.world.entities.find(({ follow }) => follow?.body.translation().x === -11).object3d.localToWorld(game.camera.up.clone().set(2, 1.4, 0))`;
    await read(`hero.controller.teleport(${perch})`);
    await until(tab, 'hero.transform.position.x < -12.9');
    await until(tab, 'hero.transform.position.z > 8.9');
    await tab.page.keyboard.down('Space');
    await until(tab, 'game.score.gems === 3', 1);
    await tab.page.keyboard.up('Space');
  });

  it('a guard finds its way round a wall, and a locked-on combo knocks it out', async () => {
    await read(
      `void (window.guard = sim.world.with('guard').entities.find(({ guard }) => guard.post.x === -12))`,
    );
    await place(-7.5, 0, -9);
    await until(tab, 'guard.transform.position.distanceTo(hero.transform.position) < 1.4', 6);
    expect(await read('guard.transform.position.x')).toBeGreaterThan(-8.5);
    await until(tab, 'hero.fighter.health < 5', 3);
    await tab.page.keyboard.press('KeyE');
    await tab.ticks(40);
    expect(await read('player.view.lockOn === guard.object3d')).toBe(true);

    await read(
      `window.blows = [], sim.on('windowStart', ({ name, clip, entity }) => name === 'hit' && entity === hero && blows.push(clip.name)), 0`,
    );
    await read(`sim.on('fell', ({ entity }) => (window.fallen = entity)), 0`);
    for (let press = 0; press < 40 && (await read('sim.world.has(guard)')); press++) {
      await hands.attack();
      await tab.ticks(15);
    }
    expect(await read('fallen === guard')).toBe(true);
    expect(await read('blows.join()')).toContain('Attack1,Attack2');
    expect(await read('[sim.world.has(guard), player.view.lockOn]')).toEqual([false, null]);
  });

  it('no blow lands through a wall, either way', async () => {
    await place(0, 0, 0);
    await tab.ticks(120);
    await read(`void (window.guard = sim.world.with('guard').entities[0]), hero.fighter.health = 5`);
    const health = await read('guard.fighter.health');
    // The wall is from x = 8 to 8.5.
    const faceOff = `hero.controller.teleport({ x: 7.65, y: 0, z: -1.5 }, { x: 0, y: 1, z: 0, w: 1 }),
      guard.controller.teleport({ x: 8.85, y: 0, z: -1.5 }, { x: 0, y: -1, z: 0, w: 1 })`;
    await read(faceOff);
    await tab.ticks(2);
    await read(`blows.length = 0, guard.fighter.action = guard.animator.play('Attack1'), 0`);
    await hands.attack();
    await tab.ticks(30);
    expect(await read('[blows, hero.fighter.health, guard.fighter.health]')).toEqual([
      ['Attack1'],
      5,
      health,
    ]);
    await read('guard.controller.teleport(guard.guard.post)');
    await tab.ticks(60);
  });

  it('guards stand back from a hero that is knocked out, which gets up where it fell', async () => {
    await place(10, 2, 14.5);
    await read(
      `sim.world.with('guard').entities.forEach(({ controller }, index) => controller.teleport({ x: 9 + 2 * index, y: 2, z: 13 }))`,
    );
    await read('hero.fighter.health = 1');
    await until(tab, `hero.ragdoll.state === 'fallen'`, 6);
    await until(tab, `hero.ragdoll.state === 'gettingUp'`, 3.1);
    await until(tab, `hero.ragdoll.state === 'standing'`, 3);
    expect(await read('[hero.fighter.health, hero.controller.grounded]')).toEqual([5, true]);
    expect(await read('hero.transform.position.distanceTo({ x: 10, y: 2, z: 14.5 })')).toBeLessThan(3);
    const distances = `sim.world.with('guard').entities.map(({ transform }) => transform.position.distanceTo(hero.transform.position))`;
    expect(await read(`Math.min(...${distances})`)).toBeGreaterThan(2.5);
  });

  it('the ferry leads to the gate, which ends the game once every gem is taken', async () => {
    for (const [x, y, z] of [
      [-16.5, 0, -8],
      [4.5, 2, 13.5],
      [-4.1, 0, 8.3],
      [-3.5, 5, 15.5],
    ])
      await place(x, y, z);
    await read('player.view.settings.yaw = 0');
    await walkTo(tab, hands, -5.2, 15.5);
    await until(tab, `${platformAt(-13.5)} > 0`);
    await until(tab, `${platformAt(-7.5)} > 0`);
    await walkTo(tab, hands, -7.5, 15.5);
    await until(tab, 'hero.transform.position.x < -13.2');
    await walkTo(tab, hands, -18, 15.5);
    expect(await tab.page.textContent('#banner')).toMatch(/^You made it in \d:\d\d/);
  });

  it("the picker swaps in Quaternius's character, which keeps the controls and borrows a roll", async () => {
    await read(`document.getElementById('menu').open = true`);
    await tab.page.selectOption('#character', 'Quaternius');
    await expect.poll(() => tab.page.textContent('#banner'), PATIENT).toBe('You are now Quaternius.');
    await place(0, 0, 0);
    await tab.page.keyboard.press('KeyQ');
    await tab.ticks(90);
    expect(await read('hero.character.name')).toBe('Quaternius');
    expect(await read('hero.transform.position.z')).toBeGreaterThan(2.4);
    expect(await shareDrawn(tab, 'hero.object3d.children[0]')).toBeGreaterThan(0.005);
  });

  it('a dropped file becomes the hero, and one that is no character says why and changes nothing', async () => {
    const drop = (name: string, bytes: Buffer) =>
      read(`{
        const dataTransfer = new DataTransfer();
        const bytes = Uint8Array.from(atob('${bytes.toString('base64')}'), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], '${name}'));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      }`);
    await drop('mine.glb', readFileSync(new URL('../../assets/mannequin.glb', import.meta.url)));
    await expect.poll(() => tab.page.textContent('#banner'), PATIENT).toBe('You are now mine.glb.');
    await drop('notes.txt', Buffer.from('No model here.'));
    await expect.poll(() => tab.page.textContent('#banner'), PATIENT).toMatch(/^notes\.txt .+/);
    const level = slidingGltf((json) => {
      delete json.animations;
      json.accessors.push({
        bufferView: 0,
        componentType: 5126,
        count: 2,
        type: 'VEC3',
        min: [0, 0, 0],
        max: [0, 1, 0],
      });
      json.meshes = [{ primitives: [{ attributes: { POSITION: 2 } }] }];
      json.nodes[1].mesh = 0;
    });
    await drop('level.gltf', Buffer.from(level.text));
    await expect
      .poll(() => tab.page.textContent('#banner'), PATIENT)
      .toMatch(/^level\.gltf .* a level or a prop/);
    await drop('bones.gltf', Buffer.from(slidingGltf((json) => (json.nodes[0].name = 'Hinge')).text));
    await expect
      .poll(() => tab.page.textContent('#banner'), PATIENT)
      .toMatch(/^bones\.gltf.* another skeleton/);
    await tab.page.selectOption('#character', 'bones.gltf');
    await expect.poll(() => tab.page.textContent('#banner'), PATIENT).toMatch(/^bones\.gltf has no mesh/);
    expect([await read('hero.character.name'), await tab.page.inputValue('#character')]).toEqual([
      'mine.glb',
      'mine.glb',
    ]);
    await read(`document.getElementById('menu').open = false`);
  });

  it.skipIf(!hasCorpus)(
    'a knight holds one thing in each hand, and walks as fast as the mannequin',
    async () => {
      await tab.page.setInputFiles('#files', corpusPath('kaykit-knight.glb'));
      await expect.poll(() => read('hero.character.name'), PATIENT).toBe('kaykit-knight.glb');
      const held = `hero.object3d.getObjectsByProperty('isMesh', true).filter(({ name, visible }) => visible && /Sword|Shield/.test(name)).map(({ name }) => name).sort()`;
      expect(await read(held)).toEqual(['1H_Sword', '1H_Sword_Offhand']);
      await tab.page.getByLabel('Left hand').selectOption('Round_Shield', { force: true });
      expect(await read(held)).toEqual(['1H_Sword', 'Round_Shield']);

      await tab.page.dispatchEvent('#restart', 'click');
      await tab.page.keyboard.down('KeyW');
      await tab.ticks(60);
      const start = await read('hero.transform.position.z');
      await tab.ticks(120);
      await tab.page.keyboard.up('KeyW');
      expect(((await read('hero.transform.position.z')) - start) / 2).toBeCloseTo(1.4, 1);
      await tab.page.selectOption('#character', 'Mannequin', { force: true });
      await expect.poll(() => read('hero.character.name'), PATIENT).toBe('The mannequin');
    },
  );

  it('the debug panel shows what plays, and pauses, steps and slows the game', async () => {
    const { page } = tab;
    await page.setViewportSize({ width: 900, height: 400 });
    await page.dispatchEvent('#debug', 'click');
    await page.waitForSelector('.lil-root');
    await place(0, 0, 0);
    await hands.push(0, 1);
    await tab.ticks(60);
    const readout = (title: string) => page.textContent(`[data-readout="${title}"]`);
    expect(await readout('States')).toBe('defaultMove');
    expect(await readout('Weights')).toMatch(/Walk.*%.*Run.*%|Run.*%.*Walk.*%/);
    expect(await readout('Parameters')).toMatch(/^speed3\.2/);
    expect(await readout('Events')).toContain('footstep');
    expect(await readout('Cost of each system')).toMatch(/solveCapsules\d+ µs/);
    expect(await shareDrawn(tab, `game.scene.getObjectByName('surefoot-debug')`)).toBeGreaterThan(0.002);

    const start = await read('sim.tick');
    await page.getByLabel('Pause').click();
    await tab.ticks(10);
    await page.getByText('Step one tick').click();
    expect(await read('sim.tick')).toBe(start + 1);
    await page.getByLabel('Time scale').fill('0.5');
    await page.getByLabel('Pause').click();
    await page.keyboard.press('Space');
    await tab.ticks(20);
    expect(await read('[sim.tick, hero.controller.grounded]')).toEqual([start + 11, false]);

    await page.dispatchEvent('#debug', 'click');
    await page.waitForSelector('.lil-root', { state: 'detached' });
    expect(await read('[sim.profiler, sim.timeScale]')).toEqual([undefined, 1]);
  });
});
