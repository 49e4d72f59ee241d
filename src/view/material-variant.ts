import { Color, Material } from 'three';

/**
 * A material that a renderer takes for another one, and that is `source` in all but what is then set on it.
 * Unlike a clone, it shows later changes to `source`, and keeps its hooks.
 */
export function createVariant<Source extends Material>(source: Source): Source {
  const { id, uuid } = new Material() as Material & { id: number };
  // Renderers write to these two, which must not cut them off from the source's.
  const shared = (name: 'version' | 'side'): PropertyDescriptor => ({
    enumerable: true,
    get: () => source[name],
    set: (value) => void Reflect.set(source, name, value),
  });
  return Object.create(source, {
    id: { value: id },
    uuid: { value: uuid, enumerable: true, writable: true },
    _listeners: { value: {}, writable: true },
    version: shared('version'),
    side: shared('side'),
  }) as Source;
}

export const isCustomShader = (material: Material): boolean =>
  'isShaderMaterial' in material || 'isNodeMaterial' in material;

const untintable = /* @__PURE__ */ new WeakSet<Material>();

function warnOfNoColour(material: Material): void {
  if (untintable.has(material)) return;
  untintable.add(material);
  console.warn(
    `A tint cannot change the ${material.type} "${material.name}", which has no plain color. ` +
      "Give the mesh one of three's stock materials.",
  );
}

/** A variant whose colour is the source's times the tint. Undefined for a material that has no such colour. */
export function createTinted(source: Material, owner: { readonly tint?: Color }): Material | undefined {
  const coloured = source as Material & { color: Color };
  if (!coloured.color?.isColor || 'isShaderMaterial' in source) return void warnOfNoColour(source);
  const product = new Color();
  return Object.defineProperty(createVariant(source), 'color', {
    enumerable: true,
    get: () => (owner.tint ? product.copy(coloured.color).multiply(owner.tint) : coloured.color),
    set: (color: Color) => void (coloured.color = color),
  });
}
