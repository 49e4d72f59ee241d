import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Box3, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { generateMannequin } from '../../assets/mannequin/generate.js';
import { bytes, load } from './load.js';

const { scene } = await load();
const at = (name) => scene.getObjectByName(name).getWorldPosition(new Vector3());

describe('mannequin.glb', () => {
  it('passes the Khronos validator, and needs no extension or texture', async () => {
    const { issues, info } = await validateBytes(bytes);
    expect(issues.messages).toEqual([]);
    expect(info.extensionsUsed).toBeUndefined();
    expect(info.hasTextures).toBe(false);
    expect(info.materialCount).toBeLessThanOrEqual(3);
  });

  it('is under 600 KB', () => {
    expect(bytes.length).toBeLessThan(600_000);
  });

  it('stands 1.8 m tall on y = 0', () => {
    scene.updateMatrixWorld();
    const { min, max } = new Box3().setFromObject(scene, true);
    expect(Math.abs(min.y)).toBeLessThan(0.001);
    expect(Math.abs(max.y - 1.8)).toBeLessThan(0.003);
  });

  it('rests in a T-pose facing +Z, with its left on +X', () => {
    expect(at('Root').length()).toBe(0);
    expect(at('LeftToes').z).toBeGreaterThan(at('LeftFoot').z + 0.1);
    expect(at('LeftHand').x).toBeGreaterThan(0.6);
    expect(at('LeftHand').y).toBeCloseTo(at('LeftUpperArm').y);
    expect(at('RightHand').x).toBeCloseTo(-at('LeftHand').x);
  });

  it('is what the generator builds', async () => {
    const io = new NodeIO();
    const [committed, built] = await Promise.all(
      [bytes, await generateMannequin()].map((glb) => io.readBinary(glb)),
    );
    const [{ json: committedJson }, { json: builtJson }] = await Promise.all(
      [committed, built].map((document) => io.writeJSON(document)),
    );
    const rounded = (json) =>
      JSON.stringify({ ...json, asset: null }, (_, value) =>
        typeof value === 'number' ? Math.round(value * 1e4) : value,
      );
    const stale = 'The file is stale: run npm run build:mannequin.';
    expect(rounded(builtJson) === rounded(committedJson), stale).toBe(true);

    const builtAccessors = built.getRoot().listAccessors();
    committed
      .getRoot()
      .listAccessors()
      .forEach((accessor, i) => {
        const values = builtAccessors[i].getArray();
        const error = accessor
          .getArray()
          .reduce((worst, value, j) => Math.max(worst, Math.abs(value - values[j])), 0);
        expect(error, stale).toBeLessThanOrEqual(accessor.getNormalized() ? 1 : 1e-5);
      });
  });
});
