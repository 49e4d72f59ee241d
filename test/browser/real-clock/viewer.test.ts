import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { mixamoName, rebuiltMannequin, renamed, withoutRoot } from '../../support/habits.js';
import { useRealClock } from '../../support/real-clock.js';
import { slidingGltf } from '../../support/small-files.js';
import { MANNEQUIN_PATH } from '../../support/stage.js';
import { writeBvh } from '../../support/write-bvh.js';
import { binaryFbx, fbxRecords } from '../../support/write-fbx.js';

const visit = useRealClock();
const open = () => visit('viewer/', { viewport: { width: 720, height: 320 } });
const { scene, bones, animations } = await rebuiltMannequin(['Wave'], [withoutRoot, renamed(mixamoName)]);

it('opens a character, finds a clip, seeks along its path and walks, twice', async () => {
  const { page, read, until, hold, pick, play } = await open();
  for (const name of ['first.glb', 'second.glb']) {
    await pick({ [name]: readFileSync(MANNEQUIN_PATH) });
    expect(await page.textContent('h1')).toBe(name);

    // The space belongs to the search, so it does not pause.
    await page.click('#search');
    await page.keyboard.type('man tle\n');
    expect(await page.locator('#clips li:visible b').allTextContents()).toEqual(['Mantle']);
    await until(`/^Mantle · /.test(document.getElementById('playing').textContent)`);
    expect(await page.textContent('#clips [aria-pressed=true] b')).toBe('Mantle');
    await read(
      `window.peak = 0, sim.addSystem('control', () => (peak = Math.max(peak, window.hero.transform.position.y))), 0`,
    );
    await play(3.5);
    // Two laps of a clip that climbs 1.5 m.
    expect(await read('peak')).toBeCloseTo(1.5, 1);

    await page.fill('#search', 'roll');
    await page.locator('#clips li:visible button').click();
    await play(1);
    await page.keyboard.press('Space');
    await page.fill('#time', '0');
    await play(0.5);
    const start = await read('hero.transform.position.z');
    await page.fill('#time', '1');
    await play(0.2);
    expect((await read('hero.transform.position.z')) - start).toBeCloseTo(3, 1);

    await page.click('#walk');
    await hold(['Space'], 'hero.transform.position.y > 0.5', 5);
    expect(await page.getAttribute('#walk', 'aria-pressed')).toBe('true');
  }
});

it('tells a character from a larger clip with a skin, lets the user differ, and offers gaits', async () => {
  const { page, read, until, hold, pick, load } = await open();
  const files = {
    'Waving.fbx': binaryFbx(fbxRecords(bones.Hips, animations[0], { skins: 2 })),
    'Hero.fbx': binaryFbx(fbxRecords(bones.Hips, undefined, { skins: 1 })),
  };
  expect(files['Waving.fbx'].length).toBeGreaterThan(files['Hero.fbx'].length);
  await pick(files);
  expect(await read('[hero.character.name, ...hero.character.clips.names]')).toEqual(['Hero.fbx', 'Waving']);
  await load(() => page.selectOption('#character', 'Waving.fbx'));
  expect(await page.textContent('h1')).toBe('Waving.fbx');

  await page.click('#walk');
  expect(await page.textContent('#offer-text')).toMatch(/^Waving\.fbx has no walk or run/);
  await load(() => page.click('#offer-borrow'));
  await until(`document.getElementById('walk').ariaPressed === 'true'`);
  await hold(['KeyW'], `hero.animator.playing.some(({ clip }) => clip.name === 'Walk')`, 5);
  const originOf = (clip: string) => page.textContent(`#clips button:has(b:text-is("${clip}")) i`);
  expect([await originOf('Waving'), await originOf('Walk')]).toEqual(['', 'borrowed']);
});

it('says what is wrong with a file in terms of its controls, and takes a .gltf and its .bin in either order', async () => {
  const { page, pick, takeErrors } = await open();
  const errorFor = async (name: string, content: string | Uint8Array) => {
    await pick({ [name]: content });
    return (await takeErrors()).join();
  };
  expect(await errorFor('photo.jpg', 'x')).toMatch(/^photo\.jpg is a picture .*“Open files…”/);
  expect(await errorFor('notes.txt', 'x')).toMatch(/^notes\.txt is no character .*“Open files…”/);

  const [door, gate] = [slidingGltf(undefined, 'door.bin'), slidingGltf(undefined, 'gate.bin')];
  expect(await errorFor('door.gltf', door.text)).toMatch(/data in door\.bin\. Drop that file too/);
  expect([await errorFor('door.bin', door.bin), await page.textContent('h1')]).toEqual(['', 'door.gltf']);
  expect(await errorFor('gate.bin', gate.bin)).toMatch(/^gate\.bin holds the data of a \.gltf/);
  expect(await errorFor('gate.gltf', gate.text)).toBe('');
  // It has no mesh, so it is clips for the character on show.
  expect(await page.getByLabel('gate.gltf', { exact: true }).isChecked()).toBe(true);

  const bvh = writeBvh(scene, bones.Hips, animations[0]);
  expect(await errorFor('wave.bvh', bvh)).toMatch(/It moves mixamorig\w*Hips, .*“Clips from”\.$/);
  await page.locator('aside').evaluate((aside) => aside.scrollTo(0, aside.scrollHeight));
  for (const id of ['#error', '#transport']) {
    const { y, height } = (await page.locator(id).boundingBox())!;
    expect(Math.min(y, 320 - y - height)).toBeGreaterThan(0);
  }
});
