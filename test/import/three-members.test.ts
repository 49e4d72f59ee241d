import { AnimationClip, KeyframeTrack, NumberKeyframeTrack } from 'three';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { describe, expect, it, vi } from 'vitest';
import { loadDecoder } from '../../src/compat/three-draco.js';
import { replaceParserMethod } from '../../src/compat/three-gltf-parser.js';
import { detectKtx2Support } from '../../src/compat/three-ktx2.js';
import { prepare } from '../support/puppet.js';

describe('a version of three without a private member that is used', () => {
  it('is named when a clip is prepared', () => {
    const track: KeyframeTrack = new NumberKeyframeTrack('Hips.position[y]', [0, 1], [1, 2]);
    track.getInterpolation = () => KeyframeTrack.prototype.DefaultInterpolation;
    Reflect.deleteProperty(track, 'createInterpolant');
    expect(() => prepare([new AnimationClip('Rise', 1, [track])])).toThrow(
      /three has no "createInterpolant"/,
    );
  });

  it("is named when glTF's parser or Draco's loader is adapted", async () => {
    expect(() => replaceParserMethod({} as never, 'loadBuffer', vi.fn())).toThrow(
      /three has no "loadBuffer"/,
    );
    const draco = new DRACOLoader();
    Reflect.deleteProperty(draco, 'workerPool');
    await expect(loadDecoder(draco, {} as never)).rejects.toThrow(/three has no "workerPool"/);
  });
});

it("tells today's KTX2 loader which formats a context has, with no renderer", () => {
  const loader = detectKtx2Support(new KTX2Loader(), (name) => name === 'EXT_texture_compression_bptc');
  expect(loader.workerConfig).toMatchObject({ bptcSupported: true, astcSupported: false });
});
