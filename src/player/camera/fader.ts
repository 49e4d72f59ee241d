import type { Camera, Material, Mesh, Object3D, ShaderMaterial } from 'three';

type Materials = Material | Material[];

/** Makes one character see-through, to one camera. Others share its materials, so it wears copies meanwhile. */
export class Fader {
  private opacity = 1;
  private readonly swapped = new Map<Mesh, { own: Materials; faded: Materials }>();
  /** By their sources. They are kept, so that a renderer compiles each only once. */
  private readonly copies = new Map<Material, Material>();

  constructor(private readonly camera: Camera) {}

  /** Call it on every frame. At an opacity of 1, the model has its own materials. */
  apply(model: Object3D | undefined, opacity: number): void {
    this.restore();
    this.opacity = opacity;
    if (opacity === 1) return;
    model?.traverseVisible((node) => {
      if (!('isMesh' in node)) return;
      const mesh = node as Mesh;
      const own = mesh.material;
      mesh.material = Array.isArray(own) ? own.map((one) => this.copyOf(one)) : this.copyOf(own);
      this.swapped.set(mesh, { own, faded: mesh.material });
    });
  }

  /** Gives the model its materials back, and frees the copies. It can be used again afterwards. */
  clear(): void {
    this.restore();
    for (const copy of this.copies.values()) copy.dispose();
    this.copies.clear();
  }

  private restore(): void {
    if (this.swapped.size === 0) return;
    // A material that the game has put on since then stays.
    for (const [mesh, { own, faded }] of this.swapped) if (mesh.material === faded) mesh.material = own;
    this.swapped.clear();
  }

  private copyOf(source: Material): Material {
    const copy = this.copies.get(source) ?? this.createCopy(source);
    const { uniforms } = source as Partial<ShaderMaterial>;
    // Copying a shader's uniforms would copy its textures, so those are shared.
    if (!uniforms) copy.copy(source);
    copy.transparent = copy.forceSinglePass = true;
    setOpacity(copy, source, this.opacity);
    return copy;
  }

  private createCopy(source: Material): Material {
    const copy = source.clone();
    const { uniforms } = source as Partial<ShaderMaterial>;
    if (uniforms) {
      (copy as ShaderMaterial).uniforms = { ...uniforms, ...(uniforms.opacity && { opacity: { value: 1 } }) };
    }
    copy.onBeforeCompile = (shader, renderer) => source.onBeforeCompile(shader, renderer);
    copy.customProgramCacheKey = () => source.customProgramCacheKey();
    copy.onBeforeRender = (renderer, scene, camera, ...drawn) => {
      source.onBeforeRender(renderer, scene, camera, ...drawn);
      // The other half of a split screen sees it solid.
      setOpacity(copy, source, camera === this.camera ? this.opacity : 1);
    };
    this.copies.set(source, copy);
    return copy;
  }
}

function setOpacity(copy: Material, source: Material, share: number): void {
  copy.opacity = source.opacity * share;
  // Or cut-outs, such as hair, would vanish whole.
  copy.alphaTest = source.alphaTest * share;
  const uniform = (copy as Partial<ShaderMaterial>).uniforms?.opacity;
  if (uniform) uniform.value = copy.opacity;
}
