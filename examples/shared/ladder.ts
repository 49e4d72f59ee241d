import { BoxGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial } from 'three';

const material = new MeshStandardMaterial({ color: '#8a5a33' });

/** Two rails with rungs between them, standing on the origin and facing along Z. Lengths are in metres. */
export function createLadder(height: number, spacing = 0.3, width = 0.56): Group {
  const ladder = new Group();
  const rail = new BoxGeometry(0.04, height, 0.07);
  const rung = new CylinderGeometry(0.016, 0.016, width, 8).rotateZ(Math.PI / 2);
  for (const side of [-1, 1])
    ladder.add(new Mesh(rail, material).translateX((side * width) / 2).translateY(height / 2));
  for (let level = spacing; level < height; level += spacing)
    ladder.add(new Mesh(rung, material).translateY(level));
  for (const part of ladder.children) part.castShadow = true;
  return ladder;
}
