// The pose of every character in the corpus, to show any that is out of line for its joints.
import { readdirSync } from 'node:fs';
import { createSimulation, loadCharacter } from 'surefoot';
import { Scene } from 'three';
import { corpusPath, hasCorpus, manifest, QUATERNIUS } from '../support/corpus.js';
import type { Host } from './hosts/host.js';
import { compare, micros, table, times } from './measure.js';

const COUNT = 100;

function listFiles(): string[] {
  if (!hasCorpus) return [];
  const isOther = (file: string) =>
    manifest.some(
      (record: { file: string; kind: string }) => record.file === file && record.kind !== 'character',
    );
  const models = readdirSync(corpusPath('.')).filter((file) =>
    /^(?!level-).*\.(glb|gltf|vrm|fbx)$/.test(file),
  );
  return [QUATERNIUS, ...models.filter((file) => !isOther(file))];
}

export default async function characters(host: Host) {
  const lender = await loadCharacter(host.files.mannequin);
  const frames: Record<string, () => void> = {};
  const joints: Record<string, number> = {};
  for (const file of [host.files.mannequin, ...listFiles().map(corpusPath)]) {
    let character = await loadCharacter(file, { onWarning() {} });
    if (character.clips.names.length === 0)
      character = await loadCharacter(file, { borrow: lender, onWarning() {} });
    const scene = new Scene();
    const sim = await createSimulation({ scene });
    for (let at = 0; at < COUNT; at++) {
      const { animator } = sim.spawn({ character, position: { x: 10 * at, y: 0, z: 0 } });
      animator.play(character.roles.idle ?? character.clips.names[0], { fade: 0, loop: true });
    }
    // As a game does that sets shadows, which makes every node.
    scene.traverse(() => {});
    sim.update(0.05);
    const name = file.split(/[\\/]/).at(-1)!;
    joints[name] = character.rig.nodes.length;
    frames[name] = () => {
      sim.present(0.5);
      scene.updateMatrixWorld();
    };
  }
  const found = Object.entries(compare(host, frames, { rounds: 7, warmUp: 2, turnMilliseconds: 40 }));
  const row = table('File', 'Joints', 'A pose, with world matrices', 'Beside the mannequin');
  for (const [name, time] of found)
    row(name, String(joints[name]), micros(time / COUNT), times(time / found[0][1]));
}
