import { afterAll, beforeAll, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { until } from '../support/devices.js';
import { serve, shareDrawn, type Site, type Tab } from '../support/site.js';

let site: Site;
let tab: Tab;
beforeAll(async () => {
  site = await serve();
  tab = await site.open('sandbox/');
  await tab.ticks(10);
});
afterAll(() => site.close());

const read = (expression: string) => tab.page.evaluate<never>(expression);
const headHeight = () =>
  read('hero.object3d.getObjectByName("Head").getWorldPosition(hero.object3d.position.clone()).y');
const control = (name: string) =>
  `sandbox.panel.controllersRecursive().find(({ _name }) => _name.startsWith('${name}'))`;

function pixelOf(limb: string): Promise<[number, number]> {
  return read(`{
    sandbox.camera.updateMatrixWorld();
    const { x, y } = hero.object3d.position.clone().copy(hero.ragdoll.limb('${limb}').body.worldCom()).project(sandbox.camera);
    [(x + 1) / 2 * innerWidth, (1 - y) / 2 * innerHeight];
  }`);
}

async function runUntil(state: string) {
  await read(`for (let i = 0; i < 600 && hero.ragdoll.state !== '${state}'; i++) sim.update(sim.dt)`);
  expect(await read('hero.ragdoll.state')).toBe(state);
}

it('staggers a character with a thrown ball, knocks it down with a heavy one, and sees it get up', async () => {
  expect(await headHeight()).toBeGreaterThan(1.4);
  await tab.page.mouse.click(...(await pixelOf('chest')));
  await read('for (let i = 0; i < 90 && !hero.ragdoll.staggering; i++) sim.update(sim.dt)');
  expect(await read('hero.ragdoll.staggering')).toBe(true);
  await tab.ticks(120);
  await read(`void ${control('Ball mass')}.setValue(20)`);
  await tab.page.mouse.click(...(await pixelOf('chest')));
  await runUntil('fallen');
  await tab.ticks(150);
  expect(await headHeight()).toBeLessThan(0.5);
  expect(await shareDrawn(tab, 'hero.object3d.children[0]')).toBeGreaterThan(0.001);
  await runUntil('gettingUp');
  await runUntil('standing');
  expect(await headHeight()).toBeGreaterThan(1.4);
  expect(tab.problems).toEqual([]);
});

it('lifts a character by the limb that is dragged', async () => {
  const [x, y] = await pixelOf('head');
  await tab.page.mouse.move(x, y);
  await tab.page.mouse.down();
  await tab.page.mouse.move(x, y - 45);
  await tab.ticks(90);
  expect(await headHeight()).toBeGreaterThan(2);
  await tab.page.mouse.up();
});

it('reads more foot slide with natural motion and foot placement off', async () => {
  const slide = async (name: string, isOn: boolean) => {
    await read(`${control(name)}.setValue(${isOn}); ${control('Send all home')}.object.sendHome()`);
    await tab.ticks(240);
    return parseFloat(await read(`${control('Foot slide')}.getValue()`));
  };
  const placed = await slide('Natural motion', false);
  const plain = await slide('Place feet', false);
  expect(placed).toBeLessThan(plain);
  expect(await slide('Natural motion', true)).toBeLessThan(plain);
});

it('reads no slide from being sent home, or from a floor that tilts', async () => {
  const reading = async () => parseFloat(await read(`${control('Foot slide')}.getValue()`));
  await read(`${control('Reset everything')}.object.reset()`);
  await tab.ticks(180);
  await read(`${control('Send all home')}.object.sendHome(), void ${control('Tilt')}.setValue(-20)`);
  for (let look = 0; look < 5; look++) {
    await tab.ticks(20);
    expect(await reading()).toBeLessThan(2);
  }
});

it('keeps the camera above a tilted floor, at its distance', async () => {
  const distance = () => read('sandbox.camera.position.distanceTo({ x: -0.8, y: 1, z: 1 })');
  const before = await distance();
  await tab.page.mouse.move(440, 200);
  await tab.page.mouse.down();
  await tab.page.mouse.move(400, 80);
  await tab.page.mouse.up();
  await tab.ticks(1);
  const [x, y] = (await read('sandbox.camera.position.toArray()')) as number[];
  // How far it is from a plane that is turned by -20° about z.
  expect(x * Math.sin(Math.PI / 9) + y * Math.cos(Math.PI / 9)).toBeCloseTo(0.3, 1);
  expect(await distance()).toBeCloseTo(before, 3);
});

it.each([
  ['behind its landing', { x: 3, y: 0, z: 6 }],
  ['on the other stairs', { x: -3, y: 1.8, z: 6 }],
  ['on a wall', { x: 7.2, y: 0.6, z: 0 }],
])('finds the walker a way back to its landing from %s', async (_, place) => {
  await read(`${control('Reset everything')}.object.reset()`);
  await read(`sandbox.dummies[1].controller.teleport(${JSON.stringify(place)})`);
  await until(tab, 'sandbox.dummies[1].transform.position.distanceTo({ x: 3, y: 0.9, z: 4 }) < 0.6', 25);
});

it('pushes a character down the stairs, and tilts the floor', async () => {
  await read(`${control('Push one')}.object.push()`);
  await tab.ticks(200);
  expect(await read('sandbox.dummies[2].transform.position.y')).toBeLessThan(1);
  await read(`void ${control('Tilt')}.setValue(12)`);
  await tab.ticks(70);
  expect(await read('sim.raycast({ x: 6, y: 9, z: -4 }, { x: 0, y: -1, z: 0 }).point.y')).toBeCloseTo(
    6 * Math.tan(Math.PI / 15),
    1,
  );
  expect(tab.problems).toEqual([]);
});

it.skipIf(!hasCorpus)(
  'takes a character whose feet do not hang from its shins, and refuses an animal',
  async () => {
    const banner = () => tab.page.textContent('#banner');
    await tab.page.setInputFiles('#files', corpusPath('quaternius-cyberpunk.glb'));
    await expect.poll(banner, { timeout: 60_000 }).toBe('The dummies are now quaternius-cyberpunk.glb.');
    await tab.page.setInputFiles('#files', corpusPath('khronos-fox.glb'));
    await expect.poll(banner, { timeout: 60_000 }).toMatch(/^khronos-fox\.glb is no humanoid/);
    await tab.ticks(30);
    expect([await read('hero.character.name'), ...tab.problems]).toEqual(['quaternius-cyberpunk.glb']);
  },
);
