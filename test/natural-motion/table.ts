// Prints the tables of docs/natural-motion.md: npx tsx test/natural-motion/table.ts
import { createSimulation, naturalMotion } from 'surefoot';
import { BoxGeometry, Mesh } from 'three';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { MANOEUVRES, measure, runners, speedsOf } from '../support/manoeuvres.js';

async function withHero(character, isNatural: boolean, work) {
  const sim = await createSimulation();
  sim.addLevel(new Mesh(new BoxGeometry(400, 1, 400)).translateY(-0.5));
  const hero = sim.spawn({ character });
  if (isNatural) naturalMotion(sim, hero);
  const result = work(sim, hero);
  sim.dispose();
  return result;
}

/** Seconds to 90% of the velocity asked for, from standing and then in a reversal. */
function timeAnswers(sim, { control, controller }, speed: number) {
  return [1, -1].map((way) => {
    for (let tick = 0; tick < 90; tick++) sim.step();
    control.move.z = (way * speed) / controller.settings.groundMaxSpeed;
    let ticks = 0;
    for (; way * controller.velocity.z < 0.9 * speed; ticks++) sim.step();
    return ticks * sim.dt;
  });
}

async function worstOf(character, speed: number, isNatural: boolean) {
  const results = [];
  for (const stick of Object.values(MANOEUVRES))
    results.push(await withHero(character, isNatural, (sim, hero) => measure(sim, hero, { stick, speed })));
  const most = (name: string) => Math.max(...results.map((result) => result[name]));
  const [start, reversal] = await withHero(character, isNatural, (sim, hero) =>
    timeAnswers(sim, hero, speed),
  );
  return [
    most('skate').toFixed(1),
    Math.min(...results.map(({ down }) => down)).toFixed(2),
    most('turn').toFixed(0),
    most('push').toFixed(0),
    (most('footSpeed') - results[0].steadyFootSpeed).toFixed(1),
    most('lag').toFixed(2),
    start.toFixed(2),
    reversal.toFixed(2),
  ];
}

const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
const headings = ['Character', 'm/s', 'Skate', 'Down', 'Turn', 'Push', 'Pop', 'Lag', 'Start', 'Reversal'];
for (const isNatural of [true, false]) {
  console.log(`\n${isNatural ? 'With' : 'Without'} it:\n`);
  row(...headings);
  row(...headings.map(() => '---'));
  for (const { name, walk, load } of runners(hasCorpus ? corpusPath : undefined)) {
    const character = await load();
    for (const [rank, speed] of speedsOf(character, walk).entries()) {
      const cells = await worstOf(character, speed, isNatural);
      if (rank > 0) cells[1] = '';
      row(rank > 0 ? '' : name[0].toUpperCase() + name.slice(1), speed.toFixed(1), ...cells);
    }
  }
}
