import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { Animator, loadCharacter } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { AnimationClip, Bone, Group, VectorKeyframeTrack } from 'three';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { HABITS, nodesIn, rebuiltMannequin, withoutRoot } from '../support/habits.js';
import { asFile, expectLikeMannequin, load } from '../support/played.js';
import { onDisk, slidingGltf } from '../support/small-files.js';
import { MANNEQUIN_PATH } from '../support/stage.js';
import { writeBvh } from '../support/write-bvh.js';

async function serving(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

const slideOf = async (...args: Parameters<typeof load>) =>
  (await load(...args)).clips.get(0).motion.total.translation.z;

describe('a character loads', () => {
  const { text } = slidingGltf();

  it('from a path, a URL, bytes, a view into bytes and a Blob, with no global patched', async () => {
    const globals = Object.keys(globalThis);
    const [path] = onDisk({ 'Héros #1 100%.DAT': text });
    const padded = Buffer.from(`junk${text}junk`).subarray(4, -4);
    for (const source of [path, pathToFileURL(path), new Uint8Array(padded).buffer, padded, new Blob([text])])
      expect(await slideOf(source)).toBe(2);
    expect((await load(pathToFileURL(path))).name).toBe('Héros #1 100%.DAT');
    expect(Object.keys(globalThis)).toEqual(globals);
  });

  it('from data: URLs, as the mannequin does, where a content security policy forbids fetching them', async () => {
    const refused = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new TypeError('Failed to fetch'));
    onTestFinished(() => refused.mockRestore());
    const encoded = Buffer.from(text).toString('base64');
    expect(await slideOf(`data:model/gltf+json;base64,${encoded}`)).toBe(2);
    expect(await slideOf(`data:;BASE64,${encodeURIComponent(encoded)}#part`)).toBe(2);
    expect((await loadMannequin()).height).toBeCloseTo(1.8, 2);
    await expect(load('data:;base64,@')).rejects.toThrow('its data: URL is not valid base64');
  });

  it('with its buffer beside it: on disk, on a server, or among dropped files', async () => {
    const { text, bin } = slidingGltf(undefined, 'donn%C3%A9es%201.bin');
    const origin = await serving(({ url }, response) => response.end(url!.includes('.bin') ? bin : text));
    expect(await slideOf(onDisk({ 'a.gltf': text, 'données 1.bin': bin })[0])).toBe(2);
    expect(await slideOf(`${origin}models/a.gltf?v=2`)).toBe(2);
    expect(await slideOf(asFile(text, 'a.gltf'), { files: [asFile(bin, 'données 1.bin')] })).toBe(2);
    await expect(load(asFile(text, 'a.gltf'))).rejects.toThrow(/^a\.gltf .* données 1\.bin.*"files" option/);
  });

  it.each([
    [
      'a byte-order mark, CRLF and blank lines',
      Buffer.from(`\ufeff\r\n${text.replaceAll('\n', '\r\n\r\n')}`),
    ],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['no scene', Buffer.from(slidingGltf((json) => delete json.scenes).text)],
  ])('from a glTF with %s', async (_, bytes) => expect(await slideOf(bytes)).toBe(2));

  it("through the user's own loader, which may leave a file to the built-in ones", async () => {
    const model = await rebuiltMannequin(['Walk'], []);
    const loader = vi.fn(({ format }) => (format ? undefined : model));
    expect((await load(asFile('<COLLADA>', 'hero.dae'), { loader })).clips.names).toEqual(['Walk']);
    expect(loader.mock.calls[0][0]).toMatchObject({ name: 'hero.dae', format: undefined });
    expect(await slideOf(asFile(text, 'a.fbx'), { loader })).toBe(2);
  });

  it("without changing the user's scene or clips", async () => {
    const model = await rebuiltMannequin(['Walk'], Object.values(HABITS));
    const print = () =>
      JSON.stringify([
        nodesIn(model.scene).map(({ name, position, quaternion, scale, castShadow }) => [
          name,
          position,
          quaternion,
          scale,
          castShadow,
        ]),
        model.animations.map((clip) => AnimationClip.toJSON(clip)),
      ]);
    const before = print();
    await load(model, {
      height: 1,
      clips: { Again: model },
      borrow: await load(await rebuiltMannequin(['Run'], [])),
    });
    expect(print()).toBe(before);
    expect(model.scene.parent).toBe(null);
  });

  it('from one bone built in code, just as it was made', async () => {
    const scene = new Group().add(Object.assign(new Bone(), { name: 'root' }));
    const clip = new AnimationClip('animation', 3, [
      new VectorKeyframeTrack('root.position', [0.5, 2], [0, 0, 0, 0, 0, 40]),
    ]);
    const { clips, guesses, warnings } = await load({ scene, animations: [clip] }, { clips: { Copy: clip } });
    expect({ guesses, warnings }).toMatchObject({ guesses: { scale: 1, facing: '+z' }, warnings: [] });
    for (const name of ['animation', 'Copy'])
      expect([clips.get(name).duration, clips.get(name).motion.total.translation.z]).toEqual([3, 40]);
  });
});

describe('a BVH', () => {
  async function bvh(options?: Parameters<typeof writeBvh>[3]) {
    const { scene, bones, animations } = await rebuiltMannequin(['Walk'], [withoutRoot]);
    return writeBvh(scene, bones.Hips, animations[0], options);
  }

  it.each([
    ['as it is', (text: string) => text],
    [
      'with a byte-order mark, CRLF and blank lines',
      (text: string) => `\ufeff\r\n${text.replaceAll('\n', ' \r\n\r\n')}`,
    ],
    [
      'with tabs, and braces on the same line',
      (text: string) => text.replace(/\n\s*\{/g, ' {').replaceAll(' ', '\t'),
    ],
    ['in upper case', (text: string) => text.toUpperCase()],
    [
      'with spaces and colons in its names',
      (text: string) => text.replace(/(JOINT|ROOT) (Left|Right)?/g, '$1 take 1:$2 '),
    ],
    ['that declares too few frames', (text: string) => text.replace(/Frames: \d+/, 'Frames: 3')],
  ])('loads as a bare rig %s', async (_, save) => {
    await expectLikeMannequin(await load(asFile(save(await bvh()), 'Walk.BVH')), 'Walk');
  });

  it('keeps its bone lengths with position channels on every joint', async () => {
    await expectLikeMannequin(
      await load(asFile(await bvh({ positionsOnEveryJoint: true }), 'Walk.bvh')),
      'Walk',
    );
  });

  it('of one frame is a pose that can be played, on its own rig or another', async () => {
    const pose = (await bvh()).replace(/Frames: \d+(\n.*\n.*\n)[^]*/, 'Frames: 1$1');
    const hands: number[] = [];
    const retargeted = await load(await rebuiltMannequin([], [HABITS['bones with axes of their own']]), {
      clips: [asFile(pose, 'Pose.bvh')],
    });
    for (const character of [await load(asFile(pose, 'Pose.bvh')), retargeted]) {
      const animator = new Animator(character);
      expect(animator.play('Pose', { fade: 0 }).clip.duration).toBe(0);
      animator.advance(0.5);
      hands.push(animator.getJointPosition('LeftHand').y);
    }
    // In the T-pose it is at 1.44 m.
    expect(hands[0]).toBeLessThan(1.1);
    expect(hands[1]).toBeCloseTo(hands[0], 1);
  });
});

describe('clips are named', () => {
  const file = (clip: string, name: string) =>
    asFile(slidingGltf((json) => (json.animations[0].name = clip)).text, name);

  it.each([
    'mixamo.com',
    'Take 001',
    'animation',
    '',
    'Armature.001|mixamo.com|Layer0',
    'ArmatureAction.002',
    'Unreal Take',
  ])('after their file, in place of "%s"', async (name) => {
    expect((await load(file(name, 'hero@Fast Run.glb'))).clips.names).toEqual(['Fast Run']);
  });

  it('so that none is lost, unless the user names one in its place', async () => {
    const clips = [file('Slide', 'b.glb'), file('Slide', 'b.glb'), file('Armature|Skid', 'c.glb')];
    expect((await load(file('Slide', 'a.glb'), { clips })).clips.names).toEqual([
      'Slide',
      'b',
      'b 2',
      'Armature|Skid',
    ]);
    expect((await load(file('Slide', 'a.glb'), { clips: { Slide: clips[0] } })).guesses.clips).toEqual({
      Slide: expect.objectContaining({ file: 'b.glb' }),
    });
  });
});

describe('a load', () => {
  const bytes = readFileSync(MANNEQUIN_PATH);

  it('reports progress that rises from 0 to 1, during the download too', async () => {
    const fractions: number[] = [];
    let sendRest = () => {};
    const origin = await serving((_, response) => {
      response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, 1000));
      sendRest = () => void (response.writableEnded || response.end(bytes.subarray(1000)));
    });
    await load(origin, { onProgress: (fraction) => fractions.push(fraction) > 1 && sendRest() });
    expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
    expect(fractions[1]).toBeLessThan(0.01);
    expect(fractions).toEqual([...new Set(fractions)].sort((a, b) => a - b));
  });

  it('is cancelled before it starts, during a download, and while clips are prepared', async () => {
    await expect(load(bytes, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });

    const download = new AbortController();
    const stalling = await serving(() => download.abort());
    await expect(load(stalling, { signal: download.signal })).rejects.toMatchObject({ name: 'AbortError' });

    const work = new AbortController();
    const onProgress = vi.fn((fraction) => fraction > 0.75 && work.abort(new Error('enough')));
    await expect(load(bytes, { signal: work.signal, onProgress })).rejects.toThrow('enough');
    expect(onProgress.mock.lastCall![0]).toBeLessThan(0.8);
  });

  it('says what a server answered', async () => {
    const origin = await serving((_, response) => response.writeHead(404).end());
    await expect(load(`${origin}my%20hero.glb`)).rejects.toThrow(
      /^my hero\.glb could not be loaded: .* answered 404/,
    );
  });

  it('warns on the console, unless told otherwise', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const { warnings } = await loadCharacter(
      await rebuiltMannequin([], [({ scene }) => scene.scale.setScalar(20)]),
    );
    expect(warn.mock.calls).toEqual([warnings]);
  });
});
