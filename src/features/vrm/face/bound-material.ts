import { Color, Matrix3, type Material, type ShaderMaterial, type Texture } from 'three';
import { createVariant } from '../../../compat/three-material-variant.js';

/** The member of a material for each of VRM's colours. The last four are MToon's alone. */
export const COLORS = {
  color: 'color',
  emissionColor: 'emissive',
  shadeColor: 'shadeColorFactor',
  rimColor: 'parametricRimColorFactor',
  outlineColor: 'outlineColorFactor',
  matcapColor: 'matcapFactor',
};

/** The textures that a glTF or an MToon material lays on by a mesh's own coordinates. */
const MAPS = [
  ...['map', 'normalMap', 'emissiveMap', 'aoMap', 'roughnessMap', 'metalnessMap', 'alphaMap'],
  ...['shadeMultiplyTexture', 'shadingShiftTexture', 'rimMultiplyTexture'],
  ...['outlineWidthMultiplyTexture', 'uvAnimationMaskTexture'],
];

export interface MaterialBind {
  readonly expression: number;
  readonly type: keyof typeof COLORS | 'uv';
  /** At full weight: red, green, blue and alpha, or the textures' scale and then their offset. */
  readonly target: readonly number[];
}

/** One character's variant of a material that expressions change. All else in it stays the asset's. */
export class BoundMaterial {
  readonly variant: Material;
  /** Those of a shader such as MToon, which has a uniform for each member. */
  private readonly uniforms: ShaderMaterial['uniforms'] | undefined;
  /** A shader takes each texture's transform as a matrix. A stock material needs a copy of the texture. */
  private readonly maps: { source: Texture; own: Texture | Matrix3 }[] = [];

  constructor(
    private readonly base: Material,
    private readonly binds: readonly MaterialBind[],
    private readonly weights: Float64Array,
    owner: { readonly tint?: Color },
  ) {
    this.variant = createVariant(base);
    const { uniforms } = base as Partial<ShaderMaterial>;
    if (uniforms) Object.assign(this.variant, { uniforms: (this.uniforms = { ...uniforms }) });
    const binding = (wanted: string): boolean => binds.some(({ type }) => type === wanted);
    for (const [type, name] of Object.entries(COLORS)) {
      const takesTint = type === 'color' && !uniforms;
      if ((binding(type) || takesTint) && name in base) this.bindColor(type, name, takesTint ? owner : {});
    }
    if (binding('color')) this.define('opacity', () => this.blend('color', 3, base.opacity));
    if (binding('uv')) for (const name of MAPS) this.bindMap(name);
  }

  /** Call when the weights have changed. */
  moveTextures(): void {
    for (let index = 0; index < this.maps.length; index++) {
      const { source, own } = this.maps[index];
      const { repeat, offset, rotation, center } = source;
      const width = this.blend('uv', 0, repeat.x);
      const height = this.blend('uv', 1, repeat.y);
      const x = this.blend('uv', 2, offset.x);
      const y = this.blend('uv', 3, offset.y);
      if (own instanceof Matrix3) {
        own.setUvTransform(x, y, width, height, rotation, center.x, center.y);
      } else {
        own.repeat.set(width, height);
        own.offset.set(x, y);
      }
    }
  }

  dispose(): void {
    for (const { own } of this.maps) if ('dispose' in own) own.dispose();
    this.variant.dispose();
  }

  /** One component: the asset's, and each expression's share of the way from that to its target. */
  private blend(type: string, component: number, usual: number): number {
    const { binds, weights } = this;
    let value = usual;
    for (let index = 0; index < binds.length; index++) {
      const bind = binds[index];
      if (bind.type === type) value += (bind.target[component] - usual) * weights[bind.expression];
    }
    return value;
  }

  private bindColor(type: string, name: string, owner: { readonly tint?: Color }): void {
    const color = new Color();
    this.define(name, () => {
      const { r, g, b } = Reflect.get(this.base, name) as Color;
      color.setRGB(this.blend(type, 0, r), this.blend(type, 1, g), this.blend(type, 2, b));
      return owner.tint?.isColor ? color.multiply(owner.tint) : color;
    });
  }

  private bindMap(name: string): void {
    const source = Reflect.get(this.base, name) as Texture | null | undefined;
    if (!source?.isTexture) return;
    const own = this.uniforms ? new Matrix3() : source.clone();
    if (this.uniforms) this.uniforms[`${name}UvTransform`] = { value: own };
    else Reflect.set(this.variant, name, own);
    this.maps.push({ source, own });
  }

  /** It is worked out when it is read, so that it shows later changes to the asset's and to the tint. */
  private define(name: string, get: () => unknown): void {
    const live = { enumerable: true, get, set: (value: unknown) => void Reflect.set(this.base, name, value) };
    Object.defineProperty(this.variant, name, live);
    if (!this.uniforms) return;
    this.uniforms[name === 'color' ? 'litFactor' : name] = Object.defineProperty(
      { value: null },
      'value',
      live,
    );
  }
}
