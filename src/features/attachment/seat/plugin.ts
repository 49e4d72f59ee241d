import { Matrix4, Vector3 } from 'three';
import {
  loadFields,
  saveFields,
  type App,
  type Capsule,
  type Entity,
  type LoadRefs,
  type Plugin,
  type SavedFields,
  type SaveRefs,
} from '../../../core/index.js';
import { eventHooks } from '../events.js';
import { Attachment, type DetachReason, type SeatHost } from './attachment.js';
import { Carrier } from './carrier.js';
import type { AttachParent } from './find-carrier.js';
import { loadCarrier, saveCarrier, type SavedCarrier } from './save-carrier.js';
import type { SeatPlan } from './seat.js';
import { steerMount, takeReins } from './steering.js';

declare module '../../../core/index.js' {
  interface Entity {
    /** Made by `attach`. Removing it gets the character off. */
    attachment?: Attachment;
  }

  interface PluginEvents {
    /** A character was seated, by `attach` or by a saved game. */
    attached: { parent: AttachParent | undefined };
    /** It left its seat, for any reason. */
    detached: { parent: AttachParent | undefined; reason: DetachReason };
  }
}

type SavedAttachment = {
  carrier: SavedCarrier;
  plan: SeatPlan;
  place: SavedFields;
  tilt: number[];
  speeds: number[][];
};

const PLACE = ['position', 'rotation', 'previousPosition', 'previousRotation'];

function save({ carrier, plan, place, tilt, speedometer }: Attachment, refs: SaveRefs): SavedAttachment {
  return {
    carrier: saveCarrier(carrier, refs),
    plan,
    place: saveFields(place, PLACE),
    tilt: tilt.toArray(),
    speeds: speedometer.save(),
  };
}

function load(host: SeatHost, saved: SavedAttachment, refs: LoadRefs<Attachment>): Attachment {
  const { previous, owner } = refs;
  const attachment =
    previous?.entity === owner
      ? previous
      : new Attachment(host, owner as Entity & Capsule, new Carrier(), saved.plan);
  const { place } = attachment;
  loadFields(place, PLACE, saved.place);
  const parentPlace = new Matrix4().compose(place.position, place.rotation, new Vector3(1, 1, 1));
  attachment.carrier = loadCarrier(host.app, saved.carrier, refs, parentPlace);
  attachment.plan = saved.plan;
  attachment.tilt.fromArray(saved.tilt);
  // A saved game leaves most parents where its set-up put them, and the way there is no motion.
  attachment.speedometer.load(refs.kind === 'game' ? [[0, 0, 0]] : saved.speeds);
  if (refs.kind === 'game') host.attached(owner, { parent: attachment.parent });
  return attachment;
}

/** A rider whose parent this client lacks goes where the server says, with no attachment. */
function follow(host: SeatHost, { carrier: saved, plan }: SavedAttachment, refs: LoadRefs): void {
  const { owner } = refs;
  const carrier = loadCarrier(host.app, saved, refs, new Matrix4());
  const isHere = !!carrier.entity === !!saved.entity && !!carrier.ownBody === !!saved.body;
  if (!isHere) owner.attachment?.remove();
  else if (!owner.attachment || owner.attachment.carrier.body !== carrier.body)
    new Attachment(host, owner as Entity & Capsule, carrier, plan).start();
  else Object.assign(owner.attachment, { plan }).carrier.local.copy(carrier.local);
}

type Act = (attachment: Attachment, dt: number) => void;

let passes = 0;

function visit({ attachment }: Entity, entities: readonly Entity[], act: Act, dt: number): void {
  if (!attachment || attachment.pass === passes) return;
  attachment.pass = passes;
  const mount = attachment.carrier.entity;
  if (mount?.attachment && entities.includes(mount)) visit(mount, entities, act, dt);
  act(attachment, dt);
}

/** Makes a system's `run`, which deals with a mount that is itself a rider before those that ride it. */
function parentsFirst(act: Act): (entities: readonly Entity[], dt: number) => void {
  return (entities, dt) => {
    passes++;
    for (let index = 0; index < entities.length; index++) visit(entities[index], entities, act, dt);
  };
}

function install(app: App): SeatHost {
  const host: SeatHost = {
    app,
    attached: app.event('attached', eventHooks()),
    detached: app.event('detached', eventHooks()),
  };
  app.component<Attachment>('attachment', {
    with: ['controller'],
    attach(_, attachment) {
      const [letGo, dropReins] = [attachment.connect(), takeReins(app, attachment)];
      return () => {
        dropReins?.();
        letGo();
      };
    },
    save,
    load: (saved, refs) => load(host, saved as SavedAttachment, refs),
    share: ({ carrier, plan }, refs) => ({ carrier: saveCarrier(carrier, refs), plan }),
    follow: (_, shared, _age, refs) => follow(host, shared as SavedAttachment, refs),
  });
  const riders = { with: ['attachment', 'controller'] } as const;
  app.system({
    ...riders,
    name: 'seatRiders',
    stage: 'animation',
    before: 'feedParameters',
    predicted: true,
    run: parentsFirst((attachment) => attachment.check() && attachment.animate()),
  });
  app.system({
    name: 'steerMounts',
    stage: 'animation',
    before: 'feedParameters',
    with: ['reins', 'controller'],
    predicted: true,
    run(mounts) {
      for (let index = 0; index < mounts.length; index++) steerMount(app, mounts[index]);
    },
  });
  app.system({
    ...riders,
    name: 'carryRiders',
    remote: true,
    stage: 'afterPhysics',
    after: 'solveCapsules',
    predicted: true,
    run: parentsFirst((attachment, dt) => attachment.check() && attachment.follow(dt)),
  });
  const present = parentsFirst((attachment) => attachment.present(app.sim.alpha));
  // Before any pose is made, so that a rider's own IK starts from its true place.
  app.system({ ...riders, name: 'presentRiders', stage: 'frame', before: 'poseViews', run: present });
  // Again after the game's systems, which may have moved a parent's object.
  app.system({ ...riders, name: 'presentRidersAgain', stage: 'frame', before: 'poseInDetail', run: present });
  return host;
}

/** Adds the events of `attach`, and lets snapshots and saved games hold riders. The first `attach` installs it. */
export const attachments: Plugin = { name: 'attachments', install };
