import * as Rapier from '@dimforge/rapier3d-compat';
import { ControllerWorld } from 'surefoot';
import { MeshBasicMaterial } from 'three';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { probeLayout } from '../../src/compat/rapier-bytes.js';
import { createVariant } from '../../src/compat/three-material-variant.js';

const { init, World } = Rapier;

beforeAll(() => init());

it("knows Rapier's bytes by their layout, and notices another", () => {
  expect(probeLayout(Rapier)).toBeDefined();
  const { takeSnapshot } = World.prototype;
  const spy = vi.spyOn(World.prototype, 'takeSnapshot').mockImplementation(function (this: World) {
    return Uint8Array.of(7, ...takeSnapshot.call(this));
  });
  onTestFinished(() => spy.mockRestore());
  expect(probeLayout(Rapier)).toBeUndefined();
});

it('names a raw binding that Rapier has lost', () => {
  const physics = new World({ x: 0, y: 0, z: 0 });
  const { raw } = physics.colliders;
  onTestFinished(() => Object.assign(physics.colliders, { raw }) && physics.free());
  physics.colliders.raw = {};
  expect(() => new ControllerWorld(physics)).toThrow(/Rapier.*coParent/);
});

it('disposes of a variant of a material without telling its source', () => {
  const [source, heard] = [new MeshBasicMaterial(), vi.fn()];
  source.addEventListener('dispose', heard);
  createVariant(source).dispose();
  expect(heard).not.toHaveBeenCalled();
});
