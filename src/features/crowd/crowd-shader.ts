import type { IUniform, Material, Matrix4, Texture, WebGLProgramParametersWithUniforms } from 'three';
import { createVariant } from '../../compat/three-material-variant.js';

export type CrowdUniforms = {
  crowdList: IUniform<Texture | undefined>;
  crowdPoses: IUniform<Texture | undefined>;
  /** Of this mesh, among a member's matrices. */
  crowdFirstMatrix: IUniform<number>;
  /** From a rigid mesh's space to its joint's. */
  crowdOffset: IUniform<Matrix4>;
};

// The material's own shader goes between these two, untouched. Macros point three's instancing and skinning at
// this member's data, so it does not matter which chunks the material has, or what a user has put among them.
const BEFORE = /* glsl */ `
uniform highp sampler2D crowdList;
uniform highp sampler2D crowdPoses;
uniform float crowdFirstMatrix;
uniform mat4 crowdOffset;
mat4 crowdPlace;
vec3 crowdTint;
vec4 crowdBones;

mat4 crowdRead( highp sampler2D matrices, int index ) {
  int width = textureSize( matrices, 0 ).x;
  ivec2 at = ivec2( 4 * index % width, 4 * index / width );
  return mat4(
    texelFetch( matrices, at, 0 ),
    texelFetch( matrices, at + ivec2( 1, 0 ), 0 ),
    texelFetch( matrices, at + ivec2( 2, 0 ), 0 ),
    texelFetch( matrices, at + ivec2( 3, 0 ), 0 )
  );
}

void crowdReadMember() {
  mat4 member = crowdRead( crowdList, gl_InstanceID );
  float firstMatrix = member[ 3 ].w + crowdFirstMatrix;
  crowdTint = member[ 3 ].rgb;
  crowdPlace = transpose( mat4( member[ 0 ], member[ 1 ], member[ 2 ], vec4( 0.0, 0.0, 0.0, 1.0 ) ) );
  #ifdef USE_SKINNING
    crowdBones = skinIndex + firstMatrix;
  #else
    crowdPlace = crowdPlace * crowdRead( crowdPoses, int( firstMatrix ) ) * crowdOffset;
  #endif
}

#define instanceMatrix crowdPlace
#define instanceColor crowdTint
#define skinIndex crowdBones
#define main crowdMain
`;

const AFTER = /* glsl */ `
#undef main
void main() {
  crowdReadMember();
  crowdMain();
}
`;

/** A variant of a material that draws each instance as one member of a crowd. */
export function createCrowdMaterial<Source extends Material>(
  source: Source,
  uniforms: CrowdUniforms,
): Source {
  const variant = createVariant(source);
  variant.customProgramCacheKey = () => `${source.customProgramCacheKey()} crowd`;
  variant.onBeforeCompile = (shader: WebGLProgramParametersWithUniforms, renderer) => {
    source.onBeforeCompile(shader, renderer);
    // A ShaderMaterial hands over its own uniforms, which are not ours to add to.
    if ('isShaderMaterial' in source) shader.uniforms = { ...shader.uniforms };
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = BEFORE + shader.vertexShader + AFTER;
  };
  return variant;
}
