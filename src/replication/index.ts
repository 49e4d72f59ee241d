import type { Capsule } from '../core/components.js';
import type { App, Plugin } from '../core/plugin.js';
import type { ReplicationOptions } from './options.js';
import { Prediction } from './predicted/prediction.js';
import { Publisher } from './publish/publisher.js';
import { Replicas } from './replica/replicas.js';

export type { ReplicationOptions } from './options.js';
export type { Prediction } from './predicted/prediction.js';
export type { Publisher } from './publish/publisher.js';
export type { ServerIds } from './refs.js';
export type { Replicas } from './replica/replicas.js';
export type { Sample } from './sample.js';

/** Turns a server's entities into plain data, and that into a client's. `surefoot/net` adds the bytes and the clocks. */
export interface Replication {
  /** Runs `run` on every tick, whether or not there are entities. Returns its remover. */
  onTick(name: string, place: TickPlace, run: () => void): () => void;
  /** Raises the `error` event, or logs the error if nobody listens. */
  report(error: unknown): void;
  /** Runs `cleanUp` when the simulation is disposed of. Returns its remover. */
  onDispose(cleanUp: () => void): () => void;
  /** For a server. A simulation has one publisher or one set of replicas at a time. */
  createPublisher(options: ReplicationOptions): Publisher;
  /** For a client. */
  createReplicas(options: ReplicationOptions): Replicas;
  /** For a player's character, on either side. */
  createPrediction(options: ReplicationOptions, character: Capsule): Prediction;
}

/**
 * Where in a tick `onTick` runs its function:
 * - `start`: first of all.
 * - `input`: once everything has written `control`. It runs in a replay too.
 * - `moved`: once `control` has been obeyed.
 * - `end`: once events are delivered.
 */
export type TickPlace = 'start' | 'input' | 'moved' | 'end';

const PLACES = {
  start: { stage: 'control', before: 'beginTick' },
  input: { stage: 'animation', before: 'followGainedRoles' },
  moved: { stage: 'afterPhysics', before: 'solveCapsules' },
  end: { stage: 'afterPhysics', before: 'endSkips' },
} as const;

function install(app: App): Replication {
  const { context } = app;
  const { schedule, skipped } = context;
  schedule.add('afterPhysics', {
    name: 'endSkips',
    after: 'deliverEvents',
    run() {
      for (const { controller } of skipped) if (controller) controller.isSkipped = false;
      skipped.clear();
    },
  });
  const checkFree = (): void => {
    if (context.onPluginEvent)
      throw new Error(
        'This simulation already has a server or a client. Close that, or create another simulation.',
      );
  };
  return {
    onTick(name, place, run) {
      const { stage, before } = PLACES[place];
      const guarded = (): void => {
        try {
          run();
        } catch (error) {
          context.report(error);
        }
      };
      return schedule.add(stage, { name, predicted: place === 'input', run: guarded }, before);
    },
    report: context.report,
    onDispose: (cleanUp) => context.cleanUps.add(cleanUp),
    createPublisher: (options) => (checkFree(), new Publisher(context, options)),
    createReplicas: (options) => (checkFree(), new Replicas(app, options)),
    createPrediction: (options, character) => new Prediction(context, options, character),
  };
}

/** What `surefoot/net` is built on. Use it only to write a netcode of your own. */
export const replication: Plugin<Replication> = { name: 'replication', install };
