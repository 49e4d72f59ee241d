import { describe, expect, it } from 'vitest';
import { run } from '../../src/cli/run.js';
import { avatarFile } from '../support/avatar-files.js';
import { mixamoName, rebuiltMannequin, renamed, withoutRoot } from '../support/habits.js';
import { onDisk, slidingGltf } from '../support/small-files.js';
import { binaryFbx, fbxRecords } from '../support/write-fbx.js';

const { bones, animations } = await rebuiltMannequin(
  ['Walk', 'TurnLeft'],
  [withoutRoot, renamed(mixamoName)],
);
const downloads = () =>
  onDisk({
    'X Bot.fbx': binaryFbx(fbxRecords(bones.Hips, undefined, { skins: 1 })),
    'Walking.fbx': binaryFbx(fbxRecords(bones.Hips, animations[0])),
    'Left Turn.fbx': binaryFbx(fbxRecords(bones.Hips, animations[1])),
  });

describe('surefoot inspect', () => {
  it('prints size, facing, bones, and the motion of each clip', async () => {
    const { code, out } = await run(['inspect', ...downloads()]);
    expect(code).toBe(0);
    expect(out).toMatch(/^X Bot\.fbx \(FBX\)\n +Size +1\.80 m tall.*\n +Facing +\+z/);
    expect(out).toMatch(/left\/rightFoot +mixamorigLeftFoot +mixamorigRightFoot/);
    expect(out).toMatch(/Walking +1\.000 s +hips \(mixamorigHips\) +1\.400 m +0° +1\.40 m\/s +gait +loops/);
    expect(out).toMatch(/Left Turn +0\.750 s .* 90° .* turnLeft/);
    expect(out).toContain('No warnings');
  });

  it('prints the same as JSON, and takes overrides', async () => {
    const report = JSON.parse((await run(['inspect', ...downloads(), '--json', '--height', '0.9'])).out!);
    expect(report).toMatchObject({
      height: 0.9,
      scale: 0.005,
      facing: '+z',
      humanoid: { hips: 'mixamorigHips' },
      warnings: [],
    });
    expect(report.clips[0]).toMatchObject({
      name: 'Walking',
      duration: 1,
      source: 'hips',
      travel: [0, 0, 0.7],
      turnDegrees: 0,
      speed: 0.7,
    });
  });

  it("prints a VRM's licence, expressions and springs", async () => {
    const { out } = await run(['inspect', ...onDisk({ 'boxy.vrm': new Uint8Array(avatarFile(1)) })]);
    expect(out).toMatch(
      /VRM 1\.0\n +Authors +A, B\n +Licence +https:.*\n.*commercial: corporation\n.*blink, aa/,
    );
    expect(out).toContain('7 spring bones, 3 constraints, a gaze');
  });

  it('exits with 1 for a file that cannot be loaded', async () => {
    const [empty] = onDisk({ 'hero.glb': '' });
    expect(await run(['inspect', empty])).toEqual({
      code: 1,
      error: expect.stringMatching(/^hero\.glb .* empty/),
    });
    expect(JSON.parse((await run(['inspect', empty, '--json'])).out!).error).toContain('empty');
  });

  it.each([
    [[]],
    [['inspect']],
    [['inspcet', 'a.glb']],
    [['inspect', 'a.glb', '--jsno']],
    [['inspect', 'a.glb', '--height', 'tall']],
    [['inspect', 'a.glb', '--up', 'w']],
    [['inspect', 'a.glb', '--floor', 'low']],
  ])('exits with 2 for %j', async (args) => {
    expect(await run(args)).toEqual({ code: 2, error: expect.stringContaining('Usage:') });
  });

  it('lists warnings, and exits with 3 for them only if strict', async () => {
    const [path] = onDisk({
      'hero.fbx': binaryFbx(fbxRecords(bones.Hips, undefined, { skins: 1, texture: { file: 'skin.png' } })),
    });
    expect(await run(['inspect', path])).toEqual({
      code: 0,
      out: expect.stringMatching(/Warnings\n.*skin\.png/),
    });
    expect((await run(['inspect', path, '--strict'])).code).toBe(3);
  });

  it('shows the last check, and tries the options that it names', async () => {
    const { out } = await run(['inspect', ...downloads(), '--floor=-50']);
    expect(out).toMatch(/Feet +mixamorigLeftFoot, mixamorigRightFoot/);
    expect(out).toMatch(/Warnings\n +X Bot\.fbx hovers 0\.[45]\d m .*"floor"/);
    expect((await run(['inspect', downloads()[0], '--no-humanoid'])).out).toContain('not humanoid');
  });

  it('has help', async () => {
    for (const args of [['--help'], ['inspect', '-h']])
      expect(await run(args)).toEqual({ code: 0, out: expect.stringContaining('Exit codes') });
  });

  it('lets no name in a file steer the terminal', async () => {
    const [path] = onDisk({
      'a.gltf': slidingGltf((json) => (json.animations[0].name = '\x1b[2JSlide')).text,
    });
    expect((await run(['inspect', path])).out).toContain('?[2JSlide');
  });
});
