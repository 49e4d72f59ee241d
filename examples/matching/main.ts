import { loadMannequin } from 'surefoot/mannequin';
import { buildMotionDatabase, matchMotion } from 'surefoot/matching';
import { thirdPerson } from 'surefoot/player';
import { createStage } from 'surefoot/stage';
import { byId, setText } from '../shared/dom.js';
import { openPage } from '../shared/page.js';
import { DrawnPath } from './drawn-path.js';
import { Takes } from './takes.js';
import { addTwin } from './twin.js';

const [stage, mannequin] = await Promise.all([createStage({ floor: true }), loadMannequin()]);
const { sim, scene, camera, canvas } = stage;
const hero = sim.spawn({ character: mannequin });
const player = thirdPerson(sim, hero, { camera, element: canvas, view: { distance: 6, pitch: 0.4 } });
const twin = addTwin(sim, hero);

// With no takes, a database is the character's own cycles, starts, stops and pivots.
const own = await buildMotionDatabase(mannequin);
const matching = matchMotion(sim, hero, own);
new Takes(mannequin, own, (database) => matchMotion(sim, hero, database));

const paths = { wanted: new DrawnPath(0xff7a1a, 0.01), matched: new DrawnPath(0x1672e8, 0.015) };
scene.add(paths.wanted, paths.matched);
stage.update = (seconds) => {
  sim.update(seconds);
  const { wanted, matched } = matching.paths();
  paths.wanted.draw(hero, wanted);
  paths.matched.draw(hero, matched);
  const { take, time, isMirrored, rate } = matching.current;
  const source = take.isFiller ? "The mannequin's own" : 'Captured';
  setText('take', take.name);
  setText('how', `${source}, at ${time.toFixed(1)} s${isMirrored ? ', mirrored' : ''}, ${rate.toFixed(2)}×`);
  byId<HTMLProgressElement>('place').value = (time - take.start) / take.duration;
};

const strafe = byId<HTMLInputElement>('strafe');
strafe.onchange = () => (player.settings.facing = strafe.checked ? 'camera' : 'movement');
byId<HTMLDetailsElement>('menu').open = innerWidth > 700;
openPage({ sim, hero, twin, paths });
