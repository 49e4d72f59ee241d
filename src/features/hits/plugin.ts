import type { App, Character, LoadRefs, Plugin, SaveRefs } from '../../core/index.js';
import { HitShape, type HitPlan, type Swing } from './hit-shape.js';
import { historyOf } from './rewind.js';
import { findSpans } from './spans.js';
import { strikeHooks } from './strike-hooks.js';
import { Sweep, type HitHost } from './sweep.js';

declare module '../../core/index.js' {
  interface Entity {
    /** Made by `addHitShape`. Removing it takes them all off. */
    hitShapes?: readonly HitShape[];
  }
}

type SavedShape = { name: string; plan: HitPlan; swing: Swing | null };

function save(shape: HitShape, refs: SaveRefs): SavedShape {
  refs.keep(shape.name, shape);
  return { name: shape.name, plan: shape.plan, swing: (refs.kind !== 'game' && shape.swing) || null };
}

function load(app: App, saved: readonly SavedShape[], refs: LoadRefs<HitShape[]>): HitShape[] {
  // In a saved game, the shapes that this version's set-up gave stay as it made them.
  const given = refs.kind === 'game' ? (refs.previous ?? []) : [];
  return saved.map(({ name, plan, swing }) => {
    const known = [refs.kept<HitShape>(name), ...given].find(
      (shape) => shape?.name === name && shape.entity === refs.owner,
    );
    const shape = known ?? new HitShape(app, refs.owner as Character, name, plan);
    return Object.assign(shape, {
      plan: given.includes(shape) ? shape.plan : plan,
      swing: swing ?? undefined,
    });
  });
}

function swingShape(app: App, host: HitHost, shape: HitShape, dt: number): void {
  const { character, animator, ragdoll } = shape.entity;
  if (shape.joint < 0) {
    shape.remove();
    return app.report(
      new Error(
        `${character.name} has no joint "${shape.plan.joint}", so a hit shape was removed. Add one that fits.`,
      ),
    );
  }
  const spans = findSpans(animator, shape.plan, dt);
  // A fallen body is not where its clips have it.
  if (spans.length === 0 || ragdoll?.state === 'fallen') return void (shape.swing = undefined);
  for (const span of spans) {
    if (span.opens || !shape.swing) shape.swing = { struck: [], reach: 1, isBlocked: false };
    if (shape.swing.reach >= 0) new Sweep(host, shape, span, dt).run();
  }
}

function install(app: App): App {
  const host: HitHost = {
    characters: app.world.with('controller').connect().entities,
    props: app.world.with('follow').connect().entities,
    idOf: (entity) => app.sim.idOf(entity),
    history: historyOf(app),
    strike: app.event('strike', strikeHooks(app)),
    strikeBlocked: app.event('strikeBlocked', strikeHooks(app)),
  };
  app.component<HitShape[]>('hitShapes', {
    with: ['character'],
    // The server judges hits, and tells its clients of them.
    share: false,
    attach: (_, shapes) => shapes.forEach((shape) => shape.fit()),
    save: (shapes, refs) => shapes.map((shape) => save(shape, refs)),
    load: (saved, refs) => load(app, saved as SavedShape[], refs),
  });
  app.system({
    name: 'sweepHitShapes',
    stage: 'afterPhysics',
    // After the game's systems, when every target is where the tick leaves it.
    before: 'trackBodies',
    with: ['hitShapes', 'character', 'animator', 'controller', 'characterView'],
    predicted: true,
    run(entities, dt) {
      for (let index = 0; index < entities.length; index++) {
        const shapes = entities[index].hitShapes;
        // Backward, since one may remove itself.
        for (let rank = shapes.length - 1; rank >= 0; rank--) swingShape(app, host, shapes[rank], dt);
      }
    },
  });
  return app;
}

/** Adds the `strike` events, and lets snapshots and saved games hold hit shapes. `addHitShape` installs it, and so does `surefoot`. */
export const hits: Plugin<App> = { name: 'hits', install };
