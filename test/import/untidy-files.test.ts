import { describe, expect, it } from 'vitest';
import { rebuiltMannequin, stockMannequin, withoutRoot } from '../support/habits.js';
import { asFile, load, trace } from '../support/played.js';
import { slidingGltf } from '../support/small-files.js';
import { writeBvh } from '../support/write-bvh.js';

describe('names', () => {
  const stale = () => slidingGltf((json) => (json.animations[0].name = 'Idle')).text;

  it('come from a file called Name@Clip, whatever its take is called', async () => {
    const { clips } = await load(asFile(stale(), 'Hero.gltf'), {
      clips: [asFile(stale(), 'Hero@CrouchIdle.gltf')],
    });
    expect(clips.names).toEqual(['Idle', 'CrouchIdle']);
    expect((await load(asFile(stale(), 'Hero@CrouchIdle.gltf'))).roles.idle).toBeUndefined();
    expect((await load(asFile(stale(), 'Hero@2x.gltf'))).clips.names).toEqual(['Idle']);
  });

  it.each([
    ['InAir', 'Jump_End'],
    ['Jump--In_Air', 'JumpEnd'],
  ])('make %s a fall and %s a landing', async (fall, land) => {
    const { scene, animations } = await stockMannequin();
    const clips = Object.entries({ Jump: 'Jump_Start', Fall: fall, Land: land }).map(([from, name]) =>
      Object.assign(animations.find((clip) => clip.name === from)!.clone(), { name }),
    );
    expect((await load({ scene, animations: clips })).roles).toMatchObject({
      jump: 'Jump_Start',
      fall,
      land,
    });
  });
});

it('stands a BVH on the floor when its root has absolute positions and an offset that lies elsewhere', async () => {
  const { scene, animations, bones } = await rebuiltMannequin(['Walk'], [withoutRoot]);
  const text = writeBvh(scene, bones.Hips, animations[0]).replace(/OFFSET.*/, 'OFFSET -300 95 400');
  const character = await load(asFile(text, 'Walk.bvh'), { floor: 0 });
  const ankles = trace(character, 'Walk', 10, ['leftFoot']).map(([{ y }]) => y);
  expect(Math.min(...ankles)).toBeLessThan(0.15);
  expect(character.warnings).toEqual([]);
});

describe('a glTF', () => {
  it('loads when its default scene is the second of two that share nodes', async () => {
    const { text } = slidingGltf((json) =>
      Object.assign(json, { scene: 1, scenes: [{ nodes: [0] }, { nodes: [0] }] }),
    );
    const { clips, warnings } = await load(asFile(text, 'two.gltf'));
    expect([clips.get('Slide').motion.total.translation.z, warnings]).toEqual([2, []]);
  });

  const pointingAt = (pointer: string) =>
    slidingGltf((json) => {
      json.extensionsUsed = ['KHR_animation_pointer'];
      json.animations[0].channels[0].target = {
        path: 'pointer',
        extensions: { KHR_animation_pointer: { pointer } },
      };
    }).text;

  it('plays an animation pointer to a node', async () => {
    const { clips, warnings } = await load(asFile(pointingAt('/nodes/0/translation'), 'a.gltf'));
    expect([clips.get('Slide').motion.total.translation.z, warnings]).toEqual([2, []]);
  });

  it('warns of any other pointer', async () => {
    const { warnings } = await load(asFile(pointingAt('/materials/0/emissiveFactor'), 'a.gltf'));
    expect(warnings).toEqual([
      expect.stringMatching(/^a\.gltf: its clip "Slide" .*emissiveFactor.*"loader"/),
    ]);
  });
});
