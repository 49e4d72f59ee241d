import { Vector3 } from 'three';
import {
  loadFields,
  saveFields,
  saveVector,
  type App,
  type Character,
  type Entity,
  type Follower,
  type LoadRefs,
  type Plugin,
  type SavedFields,
  type SaveRefs,
} from '../../../core/index.js';
import { ik } from '../../ik/index.js';
import { each } from '../each.js';
import { eventHooks } from '../events.js';
import { loadEntity, saveEntity, type SavedEntity } from '../other-entity.js';
import { Carrying, type CarryHost, type DropReason } from './carrying.js';

declare module '../../../core/index.js' {
  interface Entity {
    /** Made by `carry`. Removing it lets the prop go. */
    carrying?: Carrying;
  }

  interface PluginEvents {
    /** A character took hold of a prop, by `carry` or by a saved game. */
    pickedUp: { prop: Entity | undefined };
    /** It let the prop go, other than by a throw. */
    dropped: { prop: Entity | undefined; reason: DropReason };
    /** A throw left its hands, at `velocity` in m/s. */
    threw: { prop: Entity | undefined; velocity: Vector3 };
  }
}

type SavedCarrying = {
  prop: SavedEntity | null;
  grip: SavedFields;
  clips: Carrying['clips'];
  launch: number[] | null;
  progress: SavedFields | null;
};

const GRIP = ['turn', 'origin', 'half'];
const PROGRESS = ['heldFor', 'snaggedFor', 'feet'];

function save({ prop, grip, clips, launch, progress }: Carrying, refs: SaveRefs): SavedCarrying {
  return {
    prop: saveEntity(prop, refs),
    grip: saveFields(grip, GRIP),
    clips,
    launch: launch && refs.kind !== 'game' ? saveVector(launch) : null,
    progress: refs.kind === 'character' ? null : saveFields(progress, PROGRESS),
  };
}

function load(host: CarryHost, saved: SavedCarrying, refs: LoadRefs<Carrying>): Carrying {
  const { previous, owner } = refs;
  const held = previous?.entity === owner ? previous : new Carrying(host, owner as Character, undefined);
  held.prop = loadEntity(saved.prop, refs, owner.carrying?.prop) as (Entity & Follower) | undefined;
  held.isPropMissing = !held.prop && !!saved.prop && (refs.kind !== 'character' || refs.isOwn);
  held.clips = saved.clips;
  held.launch = saved.launch ? new Vector3().fromArray(saved.launch) : undefined;
  loadFields(held.grip, GRIP, saved.grip);
  if (saved.progress) loadFields(held.progress, PROGRESS, saved.progress);
  if (refs.kind === 'game') host.pickedUp(owner, { prop: held.prop });
  return held;
}

function install(app: App): CarryHost {
  app.sim.use(ik);
  const { entities } = app.world.with('controller').connect();
  const host: CarryHost = {
    app,
    isStoodOn(body) {
      for (let index = 0; index < body.numColliders(); index++) {
        const collider = body.collider(index);
        for (const { controller } of entities) if (controller.ground.collider === collider) return true;
      }
      return false;
    },
    pickedUp: app.event('pickedUp', eventHooks()),
    dropped: app.event('dropped', eventHooks()),
    threw: app.event('threw', eventHooks()),
  };
  app.component<Carrying>('carrying', {
    with: ['controller'],
    attach: (_, held) => held.connect(),
    save,
    // The throw's clip reaches a client as any action does.
    share: (held, refs) => ({ ...save(held, refs), launch: null }),
    load: (saved, refs) => load(host, saved as SavedCarrying, refs),
  });
  const carriers = { with: ['carrying', 'character', 'animator', 'controller'] } as const;
  app.system({
    ...carriers,
    name: 'holdProps',
    stage: 'animation',
    predicted: true,
    run: each('carrying', (held) => held.animate()),
  });
  const moving = { ...carriers, stage: 'beforePhysics' } as const;
  app.system({
    ...moving,
    name: 'aimProps',
    predicted: true,
    run: each('carrying', (held, dt) => held.aim(dt)),
  });
  app.system({ ...moving, name: 'moveProps', run: each('carrying', (held, dt) => held.moveProp(dt)) });
  app.system({
    ...moving,
    name: 'finishThrows',
    predicted: true,
    run: each('carrying', (held) => held.finishThrow()),
  });
  return host;
}

/** Adds the events of `carry`, and lets snapshots and saved games hold carried props. The first `carry` installs it. */
export const carrying: Plugin = { name: 'carrying', install };
