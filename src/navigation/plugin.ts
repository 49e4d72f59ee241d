import type { App, Capsule, Entity, Plugin, SavedFields } from '../index.js';
import { movingTo } from '../traversal/index.js';
import type { Navmesh } from './navmesh.js';
import { Route, type Walker } from './route.js';

declare module '../core/index.js' {
  interface Entity {
    /** @internal Made by `navmesh.moveTo`. */
    navmeshRoute?: Route;
  }
}

/** @internal What the navmeshes of one simulation share. */
export interface Navigation {
  readonly app: App;
  /** By name. */
  readonly navmeshes: Map<string, Navmesh>;
  /** Every character, lowest id first. */
  readonly everyone: () => readonly (Entity & Capsule)[];
}

const isUnderWay = ({ moveTo, navmeshRoute }: Entity): boolean => !!moveTo && navmeshRoute?.move === moveTo;

/** Lists every character by id, which a restore keeps and a query's own order does not. */
function listCharacters(app: App): Navigation['everyone'] {
  const { sim, world } = app;
  const query = world.with('controller', 'control', 'transform').connect();
  let sorted: (Entity & Capsule)[] | undefined;
  for (const event of [query.onEntityAdded, query.onEntityRemoved])
    app.onDispose(event.subscribe(() => (sorted = undefined)));
  return () => (sorted ??= query.entities.toSorted((a, b) => sim.idOf(a)! - sim.idOf(b)!));
}

function install(app: App): Navigation {
  const navmeshes = new Map<string, Navmesh>();
  app.onDispose(() => navmeshes.forEach((navmesh) => navmesh.remove()));
  app.sim.use(movingTo);
  app.component<Route>('navmeshRoute', {
    share: false,
    save: (route, { owner, kind }) => (isUnderWay(owner) ? route.save(kind) : undefined),
    // Components load in the order of their names, so the move is there already.
    load: (saved, { owner }) => new Route().load(saved as SavedFields, owner.moveTo),
  });

  const walkers = app.world.with('navmeshRoute', 'controller').connect();
  const movers: Walker[] = [];
  const eachTick = { stage: 'animation', with: ['navmeshRoute', 'controller'], predicted: true } as const;
  app.system({
    ...eachTick,
    name: 'planRoutes',
    before: 'followPaths',
    run(entities, dt) {
      for (const { frame } of navmeshes.values()) frame.update();
      for (let index = 0; index < entities.length; index++) {
        const walker = entities[index] as Walker;
        if (!isUnderWay(walker)) app.world.removeComponent(entities[index], 'navmeshRoute');
        else
          navmeshes
            .get(walker.navmeshRoute.navmesh)
            ?.planner.update(walker, walkers.entities as Walker[], dt);
      }
    },
  });
  app.system({
    ...eachTick,
    name: 'avoidOthers',
    after: 'followPaths',
    run(entities, dt) {
      for (const { name, traffic } of navmeshes.values()) {
        for (let index = 0; index < entities.length; index++) {
          const walker = entities[index] as Walker;
          if (isUnderWay(walker) && walker.navmeshRoute.navmesh === name) movers.push(walker);
        }
        try {
          if (movers.length > 0) traffic.steer(movers, walkers.entities as Walker[], dt);
        } finally {
          movers.length = 0;
        }
      }
    },
  });
  return { app, navmeshes, everyone: listCharacters(app) };
}

/** Lets snapshots and saved games hold walks over a navmesh. `buildNavmesh` installs it. */
export const navigating: Plugin = { name: 'navigating', install };
