import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { BufferAttribute, type Mesh } from 'three';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import mannequinUrl from '../../assets/mannequin.glb?url';

const SHARE_OF_TRIANGLES = 0.18;

/** The mannequin with fewer triangles: thousands of a hero's model are too much for any graphics card. */
export async function loadCrowdModel(): Promise<GLTF> {
  const [gltf] = await Promise.all([new GLTFLoader().loadAsync(mannequinUrl), MeshoptSimplifier.ready]);
  for (const mesh of gltf.scene.getObjectsByProperty('isMesh', true) as Mesh[]) {
    const { index, attributes } = mesh.geometry;
    const positions = Float32Array.from({ length: 3 * attributes.position.count }, (_, at) =>
      attributes.position.getComponent(Math.floor(at / 3), at % 3),
    );
    const wanted = 3 * Math.round((SHARE_OF_TRIANGLES * index!.count) / 3);
    const [indices] = MeshoptSimplifier.simplify(Uint32Array.from(index!.array), positions, 3, wanted, 0.01);
    mesh.geometry.setIndex(new BufferAttribute(indices, 1));
    mesh.castShadow = mesh.receiveShadow = true;
  }
  return gltf;
}
