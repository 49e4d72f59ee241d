import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { mixamoName, rebuiltMannequin, renamed, withoutRoot } from '../support/habits.js';
import { serve, shareDrawn, type Site, type Tab } from '../support/site.js';
import { binaryFbx, fbxRecords } from '../support/write-fbx.js';

/** One green pixel. */
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M/wHwAEBgIApD5fRAAAAABJRU5ErkJggg==',
  'base64',
);

let site: Site;
let tab: Tab;
beforeAll(async () => void (site = await serve()));
afterAll(() => site.close());
afterEach(async () => {
  expect(tab.problems).toEqual([]);
  await tab.page.close();
});

const open = async () => (tab = await site.open('viewer/', { viewport: { width: 760, height: 420 } }));
const playing = () =>
  tab.page.evaluate<[string, number, number, number][]>(
    `hero.animator.playing.filter((one) => 'layer' in one).map((one) => [one.clip.name, one.time, one.speed, one.influence])`,
  );
const material = (read: string) =>
  tab.page.evaluate(
    `[hero.object3d.getObjectByProperty('isMesh', true).material].flat().map((it) => ${read})[0]`,
  );

async function drop(files: Record<string, Uint8Array | string>) {
  const encoded = Object.entries(files).map(([name, content]) => [
    name,
    Buffer.from(content).toString('base64'),
  ]);
  await tab.page.evaluate(`{
    const dataTransfer = new DataTransfer();
    for (const [name, text] of ${JSON.stringify(encoded)}) dataTransfer.items.add(new File([Uint8Array.fromBase64(text)], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }`);
  await tab.page.waitForFunction(`document.getElementById('progress').hidden`, null, { polling: 50 });
}

it('pauses, changes speed, seeks, and fades to the next clip in 250 ms', async () => {
  const { page, ticks } = await open();
  await ticks(30);
  expect(await shareDrawn(tab, `hero.object3d.parent.getObjectByName('root path')`)).toBeGreaterThan(0.0005);
  await page.keyboard.press('Space');
  const [[, time]] = await playing();
  await ticks(10);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowUp');
  expect(await playing()).toEqual([['Walk', expect.closeTo(time + 1 / 15, 5), 1.5, 1]]);

  await page.keyboard.press('Space');
  await page.keyboard.press('Enter');
  await ticks(13);
  expect(await playing()).toHaveLength(2);
  await ticks(4);
  expect((await playing()).map(([name]) => name)).toEqual([
    await page.evaluate(`hero.character.clips.names[hero.character.clips.names.indexOf('Walk') + 1]`),
  ]);
});

it('blends a clip in by its slider, on the halves that are toggled on', async () => {
  const { page, ticks } = await open();
  const row = page.locator('#clips li', { hasText: 'CrouchIdle' });
  const hips = () => ticks(2).then(() => page.evaluate<number>(`hero.animator.getJointPosition('Hips').y`));
  const standing = await hips();
  await row.locator('[type=range]').fill('1');
  const crouched = await hips();
  expect(crouched).toBeLessThan(standing - 0.2);
  await row.locator('[type=range]').fill('0.5');
  expect(await hips()).toBeCloseTo((standing + crouched) / 2, 1);
  await row.getByLabel('lower').dispatchEvent('click');
  expect(await hips()).toBeCloseTo(standing, 1);
});

it('takes a Mixamo character with its clips, shows names as text, and walks it', async () => {
  const { page, ticks } = await open();
  const { bones, animations } = await rebuiltMannequin(['Walk'], [withoutRoot, renamed(mixamoName)]);
  const name = '<img src=x onerror=alert(1)>';
  await drop({
    'Walking.fbx': binaryFbx(fbxRecords(bones.Hips, animations[0])),
    [`${name}.fbx`]: binaryFbx(
      fbxRecords(bones.Hips, undefined, { skins: 2, texture: { file: 'skin.png', content: PNG } }),
    ),
  });
  expect(await page.textContent('h1')).toBe(`${name}.fbx`);
  expect(await page.locator('img').count()).toBe(0);
  expect(await material('[it.map.image.width, it.alphaMap, it.transparent]')).toEqual([1, null, false]);
  expect(await shareDrawn(tab, 'hero.object3d')).toBeGreaterThan(0.005);

  await drop({ 'broken.glb': '' });
  expect(await page.textContent('#error')).toMatch(/^broken\.glb .* empty/);

  await page.dispatchEvent('#walk', 'click');
  await ticks(30);
  const place = () => page.evaluate<number[]>('hero.transform.position.toArray()');
  const [x, , z] = await place();
  await page.keyboard.down('ShiftLeft');
  await page.keyboard.down('KeyW');
  await ticks(90);
  const [endX, , endZ] = await place();
  expect(Math.hypot(endX - x, endZ - z)).toBeGreaterThan(1);
});

describe.skipIf(!hasCorpus)('real files', () => {
  const real = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, readFileSync(corpusPath(name))]));

  it("lends a VRM the mannequin's clips, and plays a BVH on it", async () => {
    const { page } = await open();
    await drop(real('cryptovoxels-vrm0.vrm'));
    expect(await page.evaluate('hero.character.roles.idle')).toBe('Idle');
    await drop(real('cmu-walk.bvh'));
    expect([await page.textContent('h1'), (await playing())[0][0]]).toEqual([
      'cryptovoxels-vrm0.vrm',
      'cmu-walk',
    ]);
    expect(await shareDrawn(tab, 'hero.object3d')).toBeGreaterThan(0.005);
  });

  it("shows a VRM's licence, and gives each of its expressions a slider", async () => {
    const { page } = await open();
    await drop(real('pixiv-minimal-vrm1.vrm'));
    await page.click('#avatar summary');
    expect(await page.textContent('#licence')).toContain('by pixiv Inc.');
    await page.getByLabel('happy').fill('1');
    await tab.ticks(1);
    expect(await page.evaluate("hero.avatar.getExpression('happy')")).toBe(1);
  });

  it('decodes Draco with no set-up', async () => {
    const { page } = await open();
    await drop(real('level-ecctrl-testmap-draco.glb'));
    expect(await page.evaluate('hero.character.height')).toBeCloseTo(111, 1);
  });

  it('lists a missing texture as a warning, and uses one that is dropped too', async () => {
    const { page } = await open();
    await drop(real('kenney-character-rigid.glb'));
    expect(await page.textContent('#warnings')).toContain('colormap.png is missing');
    await drop({ 'colormap.png': PNG });
    expect([await page.textContent('#warnings'), await material('it.map.image.width')]).toEqual(['', 1]);
  });
});
