import type { App, Character, LoadRefs, Plugin, SavedFields, SaveRefs } from '../../core/index.js';
import { ik } from '../ik/index.js';
import { LedgeWarp } from './ledges/ledge-warp.js';
import { TargetWarp } from './target-warp.js';
import type { Warp } from './warp.js';

declare module '../../core/index.js' {
  interface Entity {
    /** The warp, mantle or vault that is under way. Removing it cancels that. */
    motionWarp?: Warp;
  }
}

/** `plan` is what never changes, and `progress` the rest. */
type SavedWarp = { action: number; kind: string; plan: SavedFields; progress: SavedFields };

function save(warp: Warp, refs: SaveRefs): SavedWarp | undefined {
  if (warp.outcome) return undefined;
  const action = refs.action(warp.action);
  // Targets are kept by action, so that a warp from elsewhere never takes over those of an earlier one.
  const progress = warp.saveProgress({
    ...refs,
    keep: (key, object) => refs.keep(`${action} ${key}`, object),
  });
  return { action, kind: warp.kind, plan: warp.savePlan(), progress };
}

function load(app: App, saved: SavedWarp, refs: LoadRefs<Warp>): Warp {
  const action = refs.action(saved.action);
  let warp = refs.previous;
  if (warp?.action !== action || JSON.stringify(warp.savePlan()) !== JSON.stringify(saved.plan))
    warp = (saved.kind === 'warp' ? TargetWarp : LedgeWarp).fromPlan(
      app,
      refs.owner as Character,
      action,
      saved.plan,
    );
  warp.loadProgress(saved.progress, { ...refs, kept: (key) => refs.kept(`${saved.action} ${key}`) });
  warp.outcome = undefined;
  return warp;
}

function install(app: App): App {
  app.sim.use(ik);
  app.component<Warp>('motionWarp', {
    with: ['character', 'animator', 'controller'],
    persistent: false,
    attach: (_, warp) => warp.attach(),
    save,
    // Others see its action, and where that takes the character.
    share: () => undefined,
    load: (saved, refs) => load(app, saved as SavedWarp, refs),
  });
  const eachTick = { stage: 'afterPhysics', predicted: true, with: ['motionWarp'] } as const;
  app.system({
    ...eachTick,
    name: 'trackLedges',
    run: (entities) => entities.forEach(({ motionWarp }) => motionWarp?.afterStep?.()),
  });
  app.system({
    ...eachTick,
    name: 'judgeWarps',
    // After the game's systems, which may move a target.
    before: 'trackBodies',
    run: (entities) => entities.forEach(({ motionWarp }) => motionWarp?.afterTick()),
  });
  return app;
}

/** Lets snapshots hold warps, mantles and vaults. The first of those installs it, and so does `surefoot`. */
export const warping: Plugin<App> = { name: 'warping', install };
