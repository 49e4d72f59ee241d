import { naturalMotion } from 'surefoot';
import { addLadder, addWater, traversals, traverse } from 'surefoot/traversal';
import { Group } from 'three';
import { expect, it } from 'vitest';
import { meshOf } from '../../../assets/motion-strips/build-course.js';
import { COURSES } from '../../../assets/motion-strips/courses.js';
import { frameOf, pressButtons } from '../../../assets/motion-strips/press-buttons.js';
import { createLadder } from '../../../examples/shared/ladder.js';
import { drawn } from '../../support/bodies.js';
import { listen, openRoom } from '../../support/net.js';

/** The room has a floor of its own, so the course stands this far above that. */
const ALOFT = 20;
const BONES = ['hips', 'head', 'leftHand', 'rightHand'];
const NAMES = [
  'plunge',
  'dive',
  'ladderOff',
  'ladderSlide',
  'ledgeCorner',
  'pullUp',
  'wallJump',
  'airJump',
  'dash',
  'slide',
];

function build(sim, { blocks, ladder: rungs, water }) {
  const solid = new Group().add(...blocks.map((box) => meshOf(box))).translateY(ALOFT);
  const ladder = rungs && createLadder(rungs.height).translateZ(rungs.z);
  if (ladder) solid.add(ladder);
  sim.addLevel(solid);
  if (ladder) addLadder(sim, ladder);
  if (water) addWater(sim, meshOf(water).translateY(ALOFT));
}

it.each(NAMES)(
  'predicts the moment "%s" exactly, and shows it to others as the server had it',
  async (name) => {
    const moment = COURSES[name];
    const [x, y, z] = moment.course.start ?? [0, 0, 0];
    const room = await openRoom({ plugins: [traversals], setUp: (sim) => build(sim, moment.course) });
    const entity = room.spawn(0, 0, { position: { x, y: y + ALOFT, z } });
    traverse(room.sim, entity);
    naturalMotion(room.sim, entity);
    const watcher = await room.addPlayer(undefined);
    const player = await room.join(entity);
    const seen = watcher.see(entity);
    const types = ['traversalStart', 'traversalEnd', 'airJumped', 'enteredWater', 'jumped'];
    const [said, ...heard] = [room, player, watcher].map(({ sim }) => listen(sim, types));
    const poseOf = (character) => BONES.map((bone) => drawn(character, bone));
    const past = [poseOf(entity)];
    const gaps = [];
    const frames = frameOf(moment.shown[1]);
    room.run(frames + 90, (frame) => {
      if (frame < frames) pressButtons(player.hero, moment, frame);
      else player.hero.control.move.set(0, 0, 0);
      past.push(poseOf(entity));
      const pose = poseOf(seen);
      const gapTo = (other) => Math.max(...pose.map((point, bone) => point.distanceTo(other[bone])));
      gaps.push(Math.min(...past.slice(-30).map(gapTo)));
    });
    gaps.sort((a, b) => a - b);
    expect(gaps[gaps.length >> 1]).toBeLessThan(0.03);
    room.runUntil(() => [player.hero, entity, seen].every(({ controller }) => controller.mover !== 'mantle'));
    room.run(15);
    expect(player.client.stats.corrections).toBe(0);
    expect(said.length).toBeGreaterThan(0);
    for (const events of heard) expect(events.toSorted()).toEqual(said.toSorted());
  },
);
