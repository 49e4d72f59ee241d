import type { Material, Matrix4, Texture } from 'three';
import * as TSL from 'three/tsl';
import type { Node, NodeBuilder, NodeMaterial, TextureNode } from 'three/webgpu';
import { createVariant } from '../../../compat/three-material-variant.js';
import type { ModelPart } from '../../../core/index.js';

type Vec3 = Node<'vec3'>;
type Vec4 = Node<'vec4'>;
type Nodes = Partial<Pick<NodeMaterial, 'positionNode' | 'castShadowPositionNode' | 'colorNode'>>;

/** The four pixels of one entry of a `MatrixGrid`. */
function readEntry(grid: TextureNode, index: Node<'int'>): [Vec4, Vec4, Vec4, Vec4] {
  const width = TSL.int((TSL.textureSize(grid, TSL.int(0)) as unknown as Node<'uvec2'>).x);
  const first = index.mul(4).toVar();
  const y = first.div(width).toVar();
  const x = first.sub(y.mul(width)).toVar();
  const read = (column: number): Vec4 => grid.load(TSL.ivec2(x.add(column), y));
  return [read(0), read(1), read(2), read(3)];
}

/** The shader nodes that make each instance of one part a member of a crowd, as its `DrawList` has them. */
export class MemberNodes {
  readonly list: TextureNode;
  readonly poses: TextureNode;

  /** Each needs a placeholder of its own, since three gives nodes that begin with one texture a single binding. */
  constructor(
    private readonly part: ModelPart,
    private readonly offset: Matrix4,
    placeholders: readonly Texture[],
  ) {
    [this.list, this.poses] = placeholders.map((texture) => TSL.textureLoad(texture, TSL.ivec2(0)));
  }

  /** A variant of a stock or a node material. It follows the source's own nodes, should those be replaced. */
  createMaterial(source: Material & Nodes): Material {
    const wrap = (
      name: keyof Nodes,
      build: (own: Node | null | undefined) => Node | null,
    ): PropertyDescriptor => {
      let [own, made] = [source[name], build(source[name])];
      const get = (): Node | null => (own === source[name] ? made : (made = build((own = source[name]))));
      return { enumerable: true, get };
    };
    return Object.defineProperties(createVariant(source), {
      positionNode: wrap('positionNode', (own) => this.position(own)),
      castShadowPositionNode: wrap('castShadowPositionNode', (own) => (own ? this.position(own) : null)),
      colorNode: wrap('colorNode', (own) => this.tinted(own ?? TSL.materialColor)),
    });
  }

  private readMember(): [Vec4, Vec4, Vec4, Vec4] {
    return readEntry(this.list, TSL.int(TSL.instanceIndex));
  }

  private tinted(color: Node): Node {
    const tint = TSL.varying(TSL.Fn(() => this.readMember()[3].xyz)()) as unknown as Vec3;
    return TSL.vec4(color as Vec4).mul(TSL.vec4(tint, 1));
  }

  /** A material's `own` position comes between the pose and the place, so it sees what a plain character's does. */
  private position(own: Node | null | undefined): Node {
    return TSL.Fn((builder: NodeBuilder) => {
      const [x, y, z, rest] = this.readMember();
      const move = (matrix: Node<'mat4'>, normal: Vec3): void => {
        TSL.positionLocal.assign(matrix.mul(TSL.vec4(TSL.positionLocal, 1)).xyz);
        if (builder.geometry!.hasAttribute('normal')) TSL.normalLocal.assign(normal);
        if (builder.geometry!.hasAttribute('tangent'))
          TSL.tangentLocal.assign(matrix.mul(TSL.vec4(TSL.tangentLocal, 0)).xyz);
      };
      const first = TSL.int(rest.w).add(this.part.firstMatrix).toVar();
      let place = TSL.transpose(TSL.mat4(x, y, z, TSL.vec4(0, 0, 0, 1)));
      if (this.part.isSkinned) {
        const skin = this.skinMatrix(first).toVar();
        move(skin, skin.mul(TSL.vec4(TSL.normalLocal, 0)).xyz);
      } else {
        place = place.mul(this.readMatrix(first)).mul(TSL.uniform(this.offset));
      }
      if (own) TSL.positionLocal.assign(own);
      place = place.toVar();
      move(place, TSL.transformNormal(TSL.normalLocal, place));
      // No earlier pose is kept, so motion vectors are to show the camera's movement alone.
      TSL.positionPrevious.assign(TSL.positionLocal);
      return TSL.positionLocal;
    })();
  }

  private readMatrix(index: Node<'int'>): Node<'mat4'> {
    return TSL.mat4(...readEntry(this.poses, index));
  }

  private skinMatrix(first: Node<'int'>): Node<'mat4'> {
    const bones = TSL.attribute<'uvec4'>('skinIndex', 'uvec4');
    const weights = TSL.attribute<'vec4'>('skinWeight', 'vec4');
    return (['x', 'y', 'z', 'w'] as const)
      .map((slot) => this.readMatrix(first.add(TSL.int(bones[slot]))).mul(weights[slot]))
      .reduce((sum, matrix) => sum.add(matrix));
  }
}
