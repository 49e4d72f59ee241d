import { loadCharacter } from 'surefoot';
import { BoxGeometry, Matrix4, Mesh, Scene, type Object3D } from 'three';
import { expect, it } from 'vitest';
import { buildBeast } from '../support/beast.js';
import { onFloor } from '../support/stage.js';

it('keeps a rigid mesh on its bone, wherever the user puts it', async () => {
  const model = buildBeast();
  const bell = Object.assign(new Mesh(new BoxGeometry(0.1, 0.1, 0.1)), { name: 'Bell' });
  model.scene.getObjectsByProperty('isBone', true).at(-1)!.add(bell.translateX(0.1).rotateY(1).rotateX(0.3));
  const character = await loadCharacter(model, { onWarning() {} });
  const sim = await onFloor({ scene: new Scene() });
  const [first, second] = [0, 5].map((x) => sim.spawn({ character, position: { x, y: 0, z: 0 } }));
  first.control.move.set(0.5, 0, 0.5);
  const mesh = first.object3d.getObjectByName('Bell')!;
  const home = mesh.parent!;
  const moves: ((mesh: Object3D) => unknown)[] = [
    () => {},
    () => second.object3d.getObjectByName(home.name)!.add(mesh),
    () => home.parent!.add(mesh),
    () => home.add(mesh),
    ({ scale }) => scale.setY(2),
    ({ scale }) => scale.setY(1),
  ];
  for (const move of moves) {
    move(mesh);
    for (let frame = 0; frame < 3; frame++) {
      sim.update(0.05);
      for (const { object3d } of [first, second]) object3d.updateMatrixWorld();
      const drawn = mesh.matrixWorld.toArray();
      const own = new Matrix4().compose(mesh.position, mesh.quaternion, mesh.scale);
      expect(mesh.matrix).toEqual(own);
      own
        .premultiply(mesh.parent!.matrixWorld)
        .elements.forEach((value, at) => expect(drawn[at]).toBeCloseTo(value, 9));
    }
  }
});
