import { AnimationClip, BoxGeometry, Group, Mesh, NumberKeyframeTrack, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { BEAST, buildBeast, type BeastOptions } from '../support/beast.js';
import { HABITS, rebuiltMannequin } from '../support/habits.js';
import { load } from '../support/played.js';

async function expectWalker(source, legs: number, guesses = {}, options = {}) {
  const character = await load(source, options);
  const { motion, footfalls } = character.clips.get('Walk');
  expect(character).toMatchObject({
    humanoid: undefined,
    warnings: [],
    roles: { idle: 'Idle', gaits: ['Walk'] },
    guesses: { up: '+y', facing: '+z', floor: expect.closeTo(0, 2), ...guesses },
  });
  expect(character.height).toBeCloseTo(BEAST.height, 2);
  expect(motion.velocity.distanceTo(new Vector3(0, 0, BEAST.speed))).toBeLessThan(0.03 * BEAST.speed);
  expect(footfalls.map(({ leg }) => leg).sort()).toEqual([...Array(legs).keys()]);
}

describe('an animal stays as authored, and walks as fast as its feet push', () => {
  it.each<[string, BeastOptions, number]>([
    ['four legs, and a tail that touches the ground', {}, 4],
    ['names that say nothing', { named: false }, 4],
    ['eight legs', { legs: [0.5, 0.1, -0.2, -0.6], named: false }, 8],
    ['feet that hang beside the body', { looseFeet: true }, 4],
    [
      'two legs, and small arms that end in a FrontFoot',
      { legs: [-0.4], smallArms: true, looseFeet: true },
      2,
    ],
  ])('with %s', (_, options, legs) => expectWalker(buildBeast(options), legs));

  it.each([
    [Math.PI / 2, '+x'],
    [Math.PI, '-z'],
  ])('turned by %f, with only its stride to show the front', async (angle, facing) => {
    const beast = buildBeast({ named: false });
    beast.model.rotateY(angle);
    await expectWalker(beast, 4, { facing });
  });

  it('turned, with its clips in a file that has no skin', async () => {
    const [beast, bare] = [0, 1].map(() => buildBeast({ named: false, looseFeet: true }));
    for (const { model } of [beast, bare]) model.rotateY(Math.PI / 2);
    bare.model.getObjectByProperty('isMesh', true)!.removeFromParent();
    const { clips } = await load(beast, { clips: { Again: { ...bare, animations: [bare.animations[0]] } } });
    expect(clips.get('Again').motion.velocity.distanceTo(new Vector3(0, 0, BEAST.speed))).toBeLessThan(0.03);
  });

  it('warns where nothing shows its front', async () => {
    const { scene } = buildBeast({ named: false });
    expect((await load(scene)).warnings).toEqual([expect.stringMatching(/^beast: nothing shows .*"facing"/)]);
  });

  it('turned, with only its head to show the front', async () => {
    const { scene, model } = buildBeast();
    model.rotateY(Math.PI);
    expect(await load(scene)).toMatchObject({ warnings: [], guesses: { facing: '-z' } });
  });

  it('with Z up', async () => {
    const beast = buildBeast();
    beast.model.rotateX(Math.PI / 2);
    await expectWalker(beast, 4, { up: '+z', facing: '-y' });
  });

  it('with its origin in its belly', async () => {
    const beast = buildBeast();
    beast.model.position.y = -0.6;
    await expectWalker(beast, 4, { floor: expect.closeTo(-0.6, 2) });
  });

  it('with a cycle that is held until the end of a longer scene', async () => {
    const beast = buildBeast();
    beast.animations[0].duration = 2;
    await expectWalker(beast, 4);
  });
});

describe('overrides are obeyed in full', () => {
  it('leaves a person who is said to be no humanoid lying as filed', async () => {
    const source = await rebuiltMannequin(['Idle'], [HABITS['Z up']]);
    const { humanoid, guesses, height } = await load(source, { humanoid: false, up: '+y' });
    expect([humanoid, guesses.up]).toEqual([undefined, '+y']);
    expect(height).toBeLessThan(0.5);
  });

  it('stands an animal on its nose', async () => {
    const { guesses, humanoid } = await load(buildBeast(), { up: '-z', facing: '+y' });
    expect([humanoid, guesses.up, guesses.facing]).toEqual([undefined, '-z', '+y']);
  });
});

it('reads a body of morph targets alone in centimetres, and moves it with its one cycle', async () => {
  const geometry = new BoxGeometry(60, 183, 300).translate(0, 91.5, 0);
  geometry.morphAttributes.position = [geometry.attributes.position.clone()];
  const scene = new Group().add(Object.assign(new Mesh(geometry), { name: 'Horse' }));
  const track = new NumberKeyframeTrack('Horse.morphTargetInfluences', [0, 0.5, 1], [0, 1, 0]);
  const { height, roles, warnings } = await load({
    scene,
    animations: [new AnimationClip('horse_A_', 1, [track])],
  });
  expect(height).toBeCloseTo(1.83, 5);
  expect(roles.gaits).toEqual(['horse_A_']);
  expect(warnings).toContainEqual(expect.stringMatching(/read in centimetres.*"height" or "scale"/));
});

it('warns where only a clip with no name says that it was modelled back to front', async () => {
  const beast = buildBeast({ named: false });
  beast.model.rotateY(Math.PI);
  beast.animations[0].name = 'Action';
  const { guesses, warnings } = await load(beast);
  expect(guesses.facing).toBe('-z');
  expect(warnings).toEqual([expect.stringContaining('"facing"')]);
});
