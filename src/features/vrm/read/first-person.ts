import { choiceOf, type VrmFile } from './vrm-file.js';

const FLAGS = ['auto', 'both', 'thirdPersonOnly', 'firstPersonOnly'] as const;

/** Puts each mesh's flag in its `userData.firstPerson`, where its copies have it too. */
export function flagFirstPerson(file: VrmFile): void {
  const { meshAnnotations } = (file.old ?? file.current)?.firstPerson ?? {};
  file.each('first-person flag', meshAnnotations, ({ node, type, mesh, firstPersonFlag }) => {
    const given = file.source.text(type ?? firstPersonFlag)?.replace(/^./, (first) => first.toLowerCase());
    const flag = choiceOf(given, 'type', FLAGS);
    // It is the default, and exporters give it to meshes that they then leave out.
    if (flag === 'auto') return;
    for (const own of file.old ? file.meshesOfMesh(mesh) : file.meshesOfNode(node)) {
      own.userData.firstPerson = flag;
      if (flag === 'firstPersonOnly') own.visible = own.castShadow = false;
    }
  });
}
