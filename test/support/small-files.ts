import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A glTF of one node that slides 2 m in a second. `change` edits its JSON and its floats. */
export function slidingGltf(change: (json, floats: number[]) => unknown = () => {}, uri?: string) {
  const floats = [0, 1, 0, 0, 0, 0, 0, 2];
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: 'Root', children: [1] },
      { name: 'Top', translation: [0, 1, 0] },
    ],
    buffers: [{ byteLength: 32, uri }],
    bufferViews: [{ buffer: 0, byteLength: 32 }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR' },
      { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: 'VEC3' },
    ],
    animations: [
      {
        name: 'Slide',
        samplers: [{ input: 0, output: 1 }],
        channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
      },
    ],
  };
  change(json, floats);
  const bin = Buffer.from(Float32Array.from(floats).buffer);
  json.buffers[0].uri ??= `data:application/octet-stream;base64,${bin.toString('base64')}`;
  return { text: JSON.stringify(json, null, '\t'), bin };
}

/** Writes files to a folder that lasts for one test, and returns the path of each. */
export function onDisk(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return Object.entries(files).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
}
