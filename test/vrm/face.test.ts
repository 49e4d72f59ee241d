import { lookAt } from 'surefoot';
import { Color, MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { avatarFile, type Change } from '../support/avatar-files.js';
import {
  eyeAngles,
  loadAvatar,
  loadOracle,
  morphOf,
  nodeOf,
  parseStock,
  skinOf,
  spawnAvatar,
} from '../support/avatars.js';
import { frames } from '../support/bodies.js';

const shared = loadAvatar(avatarFile(1));
function looks(model) {
  const { morphTargetInfluences, material } = skinOf(model);
  const { color, opacity, emissive, map } = material;
  const eyes = model.getObjectByName('Face').children[1].morphTargetInfluences;
  return [...morphTargetInfluences, ...eyes, ...color, opacity, ...emissive, ...map.offset, ...map.repeat];
}
const closeTo = (values: number[], digits = 5) => values.map((value) => expect.closeTo(value, digits));

describe.each([0, 1] as const)('the face of a VRM %i', (version) => {
  it('mixes morphs, colours and textures as three-vrm does, for one copy only', async () => {
    const file = avatarFile(version);
    const { sim, hero, character } = await spawnAvatar(await parseStock(file));
    const [other, { vrm }] = [
      sim.spawn({ character, position: { x: 3, y: 0, z: 0 } }),
      await loadOracle(file),
    ];
    const [plain, changed] = [looks(vrm.scene), new Set()];
    const { expressions } = character.vrm;
    expect(expressions.toSorted()).toEqual(Object.keys(vrm.expressionManager.expressionMap).sort());
    hero.avatar.blinks = other.avatar.blinks = false;
    for (let round = 1; round <= 30; round++) {
      expressions.forEach((name, at) => {
        const weight = Math.max(Math.sin(round * (at + 1.7) + at * at), 0);
        hero.avatar.setExpression(name, weight);
        vrm.expressionManager.setValue(name, weight);
      });
      sim.update(sim.dt);
      vrm.expressionManager.update();
      expect(looks(hero.object3d)).toEqual(closeTo(looks(vrm.scene)));
      looks(vrm.scene).forEach((value, at) => value !== plain[at] && changed.add(at));
    }
    // Seven or eight morphs on two meshes, the colour, the opacity, the glow's green and the texture's four.
    expect(changed.size).toBe(2 * (7 + version) + 3 + 1 + 1 + 4);
    expect([looks(other.object3d), looks(character.scene)]).toEqual([plain, plain]);
  });

  const byExpressions: Change = ({ extensions: { VRM, VRMC_vrm } }) => {
    const given = Object.assign(VRM?.firstPerson ?? VRMC_vrm.lookAt, {
      type: 'expression',
      lookAtTypeName: 'BlendShape',
    });
    for (const [name, range] of Object.entries(given))
      if (/Horizontal|Vertical/.test(name)) range.yRange = range.outputScale = name.length / 25;
  };
  it.each([
    ['bones', undefined],
    ['expressions', byExpressions],
  ])('shows a gaze with %s as three-vrm does', async (_, change) => {
    const file = avatarFile(version, change);
    const rotation = { x: 0, y: 0.6, z: 0, w: 0.8 };
    const [{ sim, hero }, oracle] = [await spawnAvatar(file, {}, { rotation }), await loadOracle(file)];
    hero.avatar.blinks = false;
    sim.addPoseStep(hero, (pose) => pose.setLocalRotation('Head', { x: 0.1, y: 0.1, z: 0.1, w: 1 }));
    const read = (model) => [
      ...['LeftEye', 'RightEye'].flatMap((name) => model.getObjectByName(name).quaternion.toArray()),
      ...skinOf(model).morphTargetInfluences,
    ];
    for (const target of [new Vector3(1, 2, 1), new Vector3(2, 0.5, -1), new Vector3(-1, 3, 2)]) {
      const before = read(oracle.vrm.scene);
      hero.avatar.gazeTarget = target;
      frames(sim, 3, undefined, 5);
      oracle.copyBody(hero);
      oracle.vrm.lookAt.lookAt(target);
      oracle.vrm.update(0);
      expect(read(hero.object3d)).toEqual(closeTo(read(oracle.vrm.scene), 4));
      expect(read(hero.object3d)).not.toEqual(closeTo(before, 2));
    }
  });
});

describe('eyes', () => {
  it('take up what the neck cannot turn toward the target of lookAt, and let go with it', async () => {
    const { sim, hero } = await spawnAvatar(await shared);
    const target = new Vector3(Math.sin(0.8), 0, Math.cos(0.8)).multiplyScalar(1000);
    const look = lookAt(sim, hero, target, { maxYaw: 0.3 });
    frames(sim, 8, undefined, 5);
    // 0.5 rad is left, toward the nose for this eye, which maps 60° to 8°.
    expect(eyeAngles(hero)[0]).toBeCloseTo((MathUtils.radToDeg(0.5) * 8) / 60, 1);
    look.remove();
    frames(sim, 5, undefined, 5);
    expect(nodeOf(hero, 'RightEye').quaternion.w).toBe(1);
  });

  it("use the file's map for down when they look down, and the curve of VRM 0.x", async () => {
    const { sim, hero } = await spawnAvatar(
      avatarFile(0, (json) => {
        // Flat at both ends, so a quarter of the way in, it is at 3/16 - 2/64.
        json.extensions.VRM.firstPerson.lookAtVerticalDown = {
          xRange: 80,
          yRange: 32,
          curve: [0, 0, 0, 0, 1, 1, 0, 0],
        };
      }),
    );
    hero.avatar.gazeTarget = new Vector3(0, -Math.tan(MathUtils.degToRad(20)), 1).multiplyScalar(1e5);
    frames(sim, 3, undefined, 5);
    // That version's eye faces -Z, which turns the sign.
    expect(eyeAngles(hero)[1]).toBeCloseTo(-5, 1);
  });

  it('blink by themselves every few seconds, each in its own time, but not when told or far away', async () => {
    const { sim, hero, character } = await spawnAvatar(await shared);
    const [other, staring, far] = [2, -2, 0].map((x) =>
      sim.spawn({ character, position: { x, y: 0, z: x ? 0 : -90 } }),
    );
    staring.avatar.blinks = false;
    const camera = new PerspectiveCamera();
    camera.position.set(0, 1, 6);
    sim.levelOfDetail = { camera };
    const shut: number[][] = [[], [], [], []];
    frames(
      sim,
      30 * 13,
      (frame) =>
        [hero, other, staring, far].forEach(
          (one, at) => one.avatar.getExpression('blink') > 0.99 && shut[at].push(frame),
        ),
      30,
    );
    for (const times of shut.slice(0, 2)) {
      expect(times.length).toBeGreaterThanOrEqual(2);
      expect(times.length).toBeLessThan(0.05 * 30 * 13);
    }
    expect(shut[0]).not.toEqual(shut[1]);
    expect(shut.slice(2)).toEqual([[], []]);
  });
});

describe('expressions', () => {
  it('fade in the time given, though asked for on every frame, and the lips show one shape', async () => {
    const { sim, hero } = await spawnAvatar(await shared);
    for (let frame = 0; frame < 15; frame++) {
      hero.avatar.setLips('aa', 0.8, 0.5);
      sim.update(1 / 60);
    }
    expect(morphOf(hero, 'aa')).toBeCloseTo(0.4, 1);
    hero.avatar.setLips('ih');
    frames(sim, 6);
    expect([morphOf(hero, 'aa'), morphOf(hero, 'ih')]).toEqual([0, 1]);
  });

  it("keep a tint and later changes to the asset's material, and leave an instanced mesh to its crowd at rest", async () => {
    const { sim, hero, character } = await spawnAvatar(avatarFile(1), {}, { tint: new Color(0.5, 1, 1) });
    const member = sim.spawn({ character, instanced: true, position: { x: 3, y: 0, z: 0 } });
    const { material } = skinOf(character.scene);
    for (const { avatar } of [hero, member]) avatar.setExpression('blush', 0.5);
    frames(sim, 1);
    material.color.setRGB(0, 0.3, 0.5);
    expect([...skinOf(hero.object3d).material.color]).toEqual(closeTo([0.25, 0.2, 0.3]));
    expect([...skinOf(member.object3d).material.color]).toEqual(closeTo([0.5, 0.2, 0.3]));
    member.avatar.setExpression('blush', 0);
    frames(sim, 1);
    expect(skinOf(member.object3d).material).toBe(material);
  });

  it('refuse a misspelt name or a bad weight, and warn once of a standard one that is missing', async () => {
    const { avatar } = (await spawnAvatar(await shared)).hero;
    expect(() => avatar.setExpression('blsh')).toThrow(/no expression "blsh". Did you mean "blush"/);
    expect(() => avatar.setExpression('happy', NaN)).toThrow(/weight is NaN/);
    expect(() => avatar.setLips('a')).toThrow(/no lip shape "a"/);
    expect(() => (avatar.gazeTarget = 5)).toThrow(/target is 5/);
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    for (const weight of [1, 0.5]) avatar.setExpression('sad', weight);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('boxy.vrm has no expression "sad"')]]);
    warn.mockRestore();
  });
});
