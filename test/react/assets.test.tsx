import { createRef } from 'react';
import { Bone, Character, forgetCharacter, preloadCharacter, Simulation } from 'surefoot/react';
import { Vector3, type Mesh } from 'three';
import { expect, it, onTestFinished, vi } from 'vitest';
import { rebuiltMannequin } from '../support/habits.js';
import { Floor, mount } from '../support/react.js';

// As drei's useGLTF gives it: a scene and clips, beside tables that have cycles in them.
const gltf = { ...(await rebuiltMannequin(['Idle', 'Walk'], [])), parser: {} };
Object.assign(gltf.parser, { gltf });

it('suspends, shares one asset, and swaps the model under the same entity and its sword', async () => {
  const [a, b, sword] = [createRef<Character>(), createRef<Character>(), createRef<Mesh>()];
  const tree = (height) => (
    <Simulation>
      <Floor />
      <Character ref={a} src={gltf} load={{ height }}>
        <Bone name="head" position-y={0.5}>
          <mesh ref={sword} />
        </Bone>
      </Character>
      <Character ref={b} src={gltf} load={{ height: 1.8, onProgress() {} }} position={[2, 0, 0]} />
    </Simulation>
  );
  const { scene, until, render, play, errors } = await mount(tree(1.8));
  await until(() => a.current && b.current);
  const hero = a.current!;
  expect(hero.character).toBe(b.current!.character);
  expect(hero.character).toBe(await preloadCharacter(gltf, { height: 1.8 }));
  expect(scene.getObjectByName('fallback')).toBeUndefined();

  await render(tree(3.6));
  await until(() => a.current?.character.height === 3.6);
  play(0.1);
  expect([errors, a.current, b.current!.character.height]).toEqual([[], hero, 1.8]);
  expect(hero.controller.settings.height).toBe(3.6);
  const head = hero.object3d.getObjectByName('Head')!.getWorldPosition(new Vector3());
  expect(head.y).toBeGreaterThan(3);
  expect(sword.current!.getWorldPosition(new Vector3()).distanceTo(head)).toBeCloseTo(0.5, 3);
  expect(sword.current!.getWorldScale(new Vector3()).x).toBeCloseTo(1, 3);
});

it('shows the fallback until a file fails, and tries again only once that is forgotten', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  let refuse: ((error: Error) => void) | undefined;
  const loader = vi.fn(() => new Promise<never>((_, reject) => (refuse = reject)));
  const file = new File(['{}'], 'hero.custom');
  const { scene, until, errors } = await mount(
    <Simulation>
      <Character src={file} load={{ loader }} />
    </Simulation>,
  );
  await until(() => refuse);
  expect(scene.getObjectByName('fallback')).toBeDefined();
  refuse!(new Error('no such format'));
  await until(() => false);
  expect([errors[0], loader.mock.calls.length]).toEqual([
    expect.stringMatching(/hero\.custom.*no such format/),
    1,
  ]);

  const failed = preloadCharacter(file, { loader });
  forgetCharacter(file, { loader });
  expect(preloadCharacter(file, { loader })).not.toBe(failed);
});
