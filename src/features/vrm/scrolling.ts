import type { Material, Mesh, Object3D, ShaderMaterial } from 'three';

/** MToon's members for how fast its textures move, each with the uniform for how far they have. */
const MOTIONS = [
  ['uvAnimationScrollXSpeedFactor', 'uvAnimationScrollXOffset'],
  ['uvAnimationScrollYSpeedFactor', 'uvAnimationScrollYOffset'],
  ['uvAnimationRotationSpeedFactor', 'uvAnimationRotationPhase'],
];

/** A uniform that grows with time, at `speed` a second. */
export interface Scroll {
  readonly uniform: { value: number };
  readonly speed: number;
}

/** The UV animations of a model's toon materials. */
export function findScrolls(model: Object3D): Scroll[] {
  const materials = new Set<Material | undefined>();
  model.traverse((node) => [(node as Partial<Mesh>).material].flat().forEach((one) => materials.add(one)));
  return [...materials].flatMap((material) =>
    MOTIONS.flatMap(([member, name]) => {
      const speed = Number(material && Reflect.get(material, member));
      const uniform = (material as Partial<ShaderMaterial> | undefined)?.uniforms?.[name];
      return speed && uniform ? { uniform, speed } : [];
    }),
  );
}
