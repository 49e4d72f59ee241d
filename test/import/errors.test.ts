import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { rebuiltMannequin, withoutRoot } from '../support/habits.js';
import { asFile, load } from '../support/played.js';
import { slidingGltf } from '../support/small-files.js';
import { MANNEQUIN_PATH } from '../support/stage.js';
import { writeBvh } from '../support/write-bvh.js';
import { binaryFbx, fbxRecords, textFbx, type FbxRecord } from '../support/write-fbx.js';

const { scene, bones, animations } = await rebuiltMannequin(['Walk'], [withoutRoot]);
const records = fbxRecords(bones.Hips, animations[0]);
const [glb, fbx, bvh] = [
  readFileSync(MANNEQUIN_PATH),
  binaryFbx(records),
  writeBvh(scene, bones.Hips, animations[0]),
];
const gltf = (change: Parameters<typeof slidingGltf>[0]) => slidingGltf(change).text;
const looped: FbxRecord[] = [
  ...records.slice(0, 2),
  ['Connections', [], [...records[2][2]!, ['C', ['OO', 1000n, 1002n]]]],
];

function withHugeArray(bytes: Buffer) {
  const copy = Buffer.from(bytes);
  copy.writeUInt32LE(2 ** 31, copy.indexOf('KeyTimel') + 'KeyTimel'.length);
  return copy;
}

describe('an error names the file, the cause and the remedy', () => {
  it.each<[string, string | Uint8Array, RegExp]>([
    ['an empty file', '', /is empty\. Download/],
    ['a web page', '<!DOCTYPE html><html></html>', /a web page.* Check the address/],
    [
      'a Git LFS pointer',
      'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n',
      /Git LFS pointer.*git lfs pull/,
    ],
    ['a ZIP archive', 'PK\x03\x04', /ZIP archive\. Unpack/],
    ['JSON that is no glTF', '{"message": "Not Found"}', /not glTF\. Check/],
    ['another format', 'v 0 0 0\nf 1 2 3', /not glTF, GLB, VRM, FBX or BVH\. Export/],
    ['glTF 1', gltf((json) => (json.asset.version = '1.0')), /glTF 1.*Export/],
    ['an old binary FBX', binaryFbx(records, 6100), /FBX version 6\.1.*Export it as FBX 2011/],
    ['an old ASCII FBX', textFbx(records, 6100), /FBX version 6\.1.*Export it as FBX 2011/],
    ['an FBX sent as text', fbx.map((byte) => byte || 32), /sent as text.*Copy it again/],
    [
      'a buffer that is too short',
      gltf((json) => (json.buffers[0].byteLength = 64)),
      /cut off: its buffer has 32 of its 64 bytes/,
    ],
    [
      'a NaN key',
      gltf((_, floats) => (floats[6] = NaN)),
      /clip "Slide": its track Root\.position holds NaN at 1\.000 s\. Mend/,
    ],
    [
      'a joint that is nowhere',
      gltf((json) => (json.nodes[1].translation = [0, 'up', 0])),
      /node "Top" has a transform that is no number\. Mend/,
    ],
    ['a NaN time', gltf((_, floats) => (floats[1] = NaN)), /clip "Slide": key 1 .* NaN.* Mend/],
    ['NaN in a BVH', bvh.replace(/\S+\n$/, 'NaN\n'), /frame \d+ holds "NaN"\. Make that a number/],
    [
      'an unknown channel in a BVH',
      bvh.replace('Xposition', 'Xscale'),
      /channels of Hips are "6 Xscale.*Give a count/,
    ],
    ['decimal commas in a BVH', bvh.replaceAll('.', ','), /decimal point/],
    ['a node cycle', gltf((json) => (json.nodes[1].children = [0])), /form a cycle.*Export/],
    ['a node that is its own child', gltf((json) => json.nodes[0].children.push(0)), /form a cycle.*Export/],
    ['a node with two parents', gltf((json) => json.nodes.push({ children: [1] })), /two parents.*Export/],
    ['a cycle in a binary FBX', binaryFbx(looped), /form a cycle.*Export/],
    ['a cycle in an ASCII FBX', textFbx(looped), /form a cycle.*Export/],
    [
      'nodes nested too deep',
      gltf(
        (json) =>
          (json.nodes = Array.from({ length: 5000 }, (_, at) => ({ children: at < 4999 ? [at + 1] : [] }))),
      ),
      /limit of 500/,
    ],
    [
      'an accessor larger than its buffer',
      gltf((json) => (json.accessors[1].count = 1e9)),
      /declares 1000000000 values.*Export/,
    ],
    [
      'a huge accessor with no buffer',
      gltf((json) => Object.assign(json.accessors[1], { count: 1e9, bufferView: undefined })),
      /limit is 1024.*export/,
    ],
    [
      'a huge packed buffer',
      gltf(
        (json) =>
          (json.bufferViews[0].extensions = { EXT_meshopt_compression: { count: 1e9, byteStride: 16 } }),
      ),
      /limit is 1024/,
    ],
    ['a huge FBX array', withHugeArray(fbx), /limit is 1024.*export/],
    [
      'a clip that lasts for years',
      gltf((_, floats) => (floats[1] = 1e9)),
      /duration is 1000000000 s, and the limit is 3600/,
    ],
    [
      'a BVH that declares too many frames',
      bvh.replace(/Frames: \d+/, 'Frames: 999999999'),
      /limit is 10000000.*Cut/,
    ],
    ['a BVH with very long frames', bvh.replace(/Time: .*/, 'Time: 1e6'), /limit is 3600/],
  ])('for %s', async (_, content, message) => {
    const loading = load(asFile(content, 'hero.x'));
    await expect(loading).rejects.toThrow(/^hero\.x\b/);
    await expect(loading).rejects.toThrow(message);
  });

  it.each([
    ['GLB', glb],
    ['glTF', gltf(() => {})],
    ['binary FBX', fbx],
    ['ASCII FBX', textFbx(records)],
    ['BVH', bvh],
  ])('for a %s that is cut off anywhere', async (_, whole) => {
    for (const length of [
      24,
      ...[0.05, 0.3, 0.5, 0.77, 0.99].map((share) => Math.floor(share * whole.length)),
    ]) {
      await expect(load(asFile(whole.slice(0, length), 'hero.x'))).rejects.toThrow(
        /^hero\.x could not be loaded: it is cut off: .* again\.$/,
      );
    }
  });

  it('for a file that is not there, a folder, or no source at all', async () => {
    await expect(load('no/such/hero.glb')).rejects.toThrow(
      /^hero\.glb could not be loaded: there is no file at .*Check the path/,
    );
    await expect(load('test')).rejects.toThrow('is a folder');
    await expect(load(Promise.resolve() as never)).rejects.toThrow('is an await missing?');
    await expect(load(undefined as never)).rejects.toThrow('it is undefined. Give a URL');
  });

  it("for a BVH of another skeleton, by its joints' names", async () => {
    const door = asFile(slidingGltf().text, 'door.gltf');
    await expect(load(door, { clips: [asFile(bvh, 'walk.bvh')] })).rejects.toThrow(/It moves Hips, Spine, /);
  });

  it('for clips of another skeleton, and for a file with no clips', async () => {
    const other = asFile(
      gltf((json) => (json.nodes[0].name = 'Hinge')),
      'door.glb',
    );
    await expect(load({ scene }, { name: 'hero', clips: [other] })).rejects.toThrow(
      'door.glb, clip "Slide": it is for another skeleton. It moves Hinge, which hero lacks. Only clips between two humanoids',
    );
    await expect(
      load(
        { scene },
        {
          clips: [
            asFile(
              gltf((json) => delete json.animations),
              'still.glb',
            ),
          ],
        },
      ),
    ).rejects.toThrow(/^still\.glb has no clips\. Export/);
  });
});
