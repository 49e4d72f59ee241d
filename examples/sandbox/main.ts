import GUI from 'lil-gui';
import { warmUp, type CharacterAsset } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { buildNavmesh } from 'surefoot/navigation';
import { createStage } from 'surefoot/stage';
import { onBanner } from '../shared/banner.js';
import { byId } from '../shared/dom.js';
import { openPage } from '../shared/page.js';
import { Picker } from '../shared/picker/picker.js';
import { explainUnplayable } from '../shared/picker/survey.js';
import { addClips } from './clips.js';
import { addCorrections } from './corrections.js';
import { addDummies } from './dummies.js';
import { addFloor, createFloor } from './floor.js';
import { addFootSlide } from './foot-slide.js';
import { addGravity } from './gravity.js';
import { addInspecting } from './inspect.js';
import { addOrbit } from './orbit.js';
import { addPointer } from './pointer.js';
import { addProps } from './props.js';
import type { Sandbox } from './sandbox.js';
import { addStrength } from './strength.js';
import { addWalker } from './walker.js';

/** Every dummy gets this height, in metres, to suit the stairs. */
const HEIGHT = 1.8;
/** In seconds. The rest of a longer frame is dropped. */
const LONGEST_FRAME = 0.25;

const floor = createFloor();
const mannequin = await loadMannequin();
const stage = await createStage();
const { sim, scene, camera, canvas } = stage;
stage.hero = null;
// Behind the loading screen, so that the first fall does not hitch.
stage.stop();
await warmUp(sim, [mannequin]);
stage.start();
// A pose for every tick however slow the frames are, or a foot's whole swing could pass for slide.
stage.update = (seconds) => {
  const counted = Math.min(seconds, LONGEST_FRAME);
  const parts = Math.max(1, Math.round((counted * sim.timeScale) / sim.dt));
  for (let part = 0; part < parts; part++) sim.update(counted / parts);
};

const panel = new GUI({ title: 'Sandbox', width: 290 }).open(innerWidth >= 700);
byId<HTMLDetailsElement>('menu').open = innerWidth > 900;
const sandbox: Sandbox = { sim, scene, camera, panel, dummies: [], onDummy: [], onReset: [] };

function reset(): void {
  panel.reset();
  for (const step of sandbox.onReset) step();
}
panel.add({ reset }, 'reset').name('Reset everything');
addInspecting(sandbox);
addGravity(sandbox);
const navmesh = await buildNavmesh(sim, floor, { body: addFloor(sandbox, floor) });
addFootSlide(sandbox, floor);
const cast = addDummies(sandbox, floor);
addWalker(sandbox, floor, navmesh);
addPointer(sandbox, canvas, addOrbit(sandbox, canvas, floor), addProps(sandbox));
addStrength(sandbox);
addCorrections(sandbox);
addClips(sandbox);
cast(mannequin);

function refuse(character: CharacterAsset): string | undefined {
  const notHumanoid = `${character.name} is no humanoid, and only those get a ragdoll here. Pick one with “Open files…”.`;
  return explainUnplayable(character) ?? (character.humanoid ? undefined : notHumanoid);
}
const messages = onBanner((name) => `The dummies are now ${name}.`);
new Picker({ mannequin, messages, height: HEIGHT, alwaysBorrows: true, refuse, use: cast });
openPage({ sim, sandbox });
