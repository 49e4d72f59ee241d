import { Color, type Material } from 'three';
import { createVariant } from '../compat/three-material-variant.js';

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
