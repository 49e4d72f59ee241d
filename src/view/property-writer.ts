import {
  Quaternion,
  type Material,
  type Mesh,
  type Object3D,
  type PerspectiveCamera,
  type Texture,
} from 'three';
import type { RigProperty } from '../animation/rig/properties.js';
import { bindProperty, type Binding } from '../animation/rig/track-target.js';

const rotation = /* @__PURE__ */ new Quaternion();

/** Writes one property of a pose to an object, when it has changed. */
export class PropertyWriter {
  private readonly binding: Binding;
  private readonly written: number[];

  constructor(
    private readonly property: RigProperty,
    private readonly node: Object3D,
    /** Where the property starts in a pose. */
    private readonly start: number,
  ) {
    this.binding = bindProperty(node, property.path);
    this.written = property.rest.map(Math.fround);
  }

  write(pose: Float32Array): void {
    const { written, start } = this;
    let hasChanged = false;
    for (let index = 0; index < written.length; index++) {
      hasChanged ||= written[index] !== pose[start + index];
      written[index] = pose[start + index];
    }
    if (!hasChanged) return;
    const { choices, isQuaternion } = this.property;
    if (choices) this.binding.setValue(choices, written.indexOf(Math.max(...written)));
    else this.binding.setValue(isQuaternion ? rotation.fromArray(written).normalize().toArray() : written, 0);
    (this.node as Partial<PerspectiveCamera>).updateProjectionMatrix?.();
  }
}

type Mapped = Material & { map?: Texture | null };

/**
 * Gives a mesh its own copy of what these properties animate, so that others which share its material do
 * not change with it. Returns what puts the shared material back and frees the copies.
 */
export function ownMaterials(node: Object3D, paths: string[]): () => void {
  const mesh = node as Mesh;
  const shared = mesh.material;
  if (!shared || !paths.some((path) => /^\.(material|map)\b/.test(path))) return () => {};
  const ownsMap = paths.some((path) => /^(\.material)?\.map\b/.test(path));
  const copies = [shared].flat().map((material: Mapped) => {
    const copy: Mapped = material.clone();
    // clone() leaves out the hooks of a customised shader.
    if (Object.hasOwn(material, 'onBeforeCompile'))
      Reflect.set(copy, 'onBeforeCompile', Reflect.get(material, 'onBeforeCompile'));
    if (ownsMap && copy.map) copy.map = copy.map.clone();
    return copy;
  });
  mesh.material = Array.isArray(shared) ? copies : copies[0];
  return () => {
    mesh.material = shared;
    for (const copy of copies) {
      if (ownsMap) copy.map?.dispose();
      copy.dispose();
    }
  };
}
