import { checkNodeKind } from '../animation/graph/compile/compile-node.js';
import { describe } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import type { Entity } from './components.js';
import type { Context } from './context.js';
import { registerMode, type Mode } from './modes.js';
import type { App, ComponentHooks, SystemOptions } from './plugin.js';
import { withoutSkipped } from './queries.js';
import { checkStage } from './schedule.js';
import type { Simulation } from './simulation.js';

const SYSTEM_OPTIONS = ['name', 'stage', 'after', 'before', 'with', 'predicted', 'remote', 'run'];

function checkSystem(system: SystemOptions): void {
  checkOptionNames('A system', system, SYSTEM_OPTIONS);
  const { name, stage, after, before, predicted } = system;
  checkStage(stage);
  if (typeof name !== 'string' || name === '' || typeof system.run !== 'function')
    throw new TypeError(`The system ${describe(name)} needs a name and a function called run. Give both.`);
  if (after !== undefined && before !== undefined)
    throw new TypeError(`The system "${name}" has both after and before. Give only one.`);
  if (predicted && stage === 'frame')
    throw new TypeError(
      `The system "${name}" is predicted, and a frame never is. Give it a stage of the tick.`,
    );
}

function addSystem(context: Context, system: SystemOptions): () => void {
  checkSystem(system);
  const { name, stage, after, before, predicted, with: needs = ['controller'] } = system;
  const having = context.world.with(...needs);
  const query = (
    predicted && !system.remote ? (having.without('remote') as unknown as typeof having) : having
  ).connect();
  // A copy, so that the system may add and remove as it goes, and by id, so that a restore keeps the order.
  let members: (typeof query)['entities'] | undefined;
  const rankOf = (entity: Entity): number => context.ids.of(entity) ?? Number.MAX_SAFE_INTEGER;
  let isRemoved = false;
  const unschedule = context.schedule.add(
    stage,
    {
      name,
      after,
      predicted,
      isIdle: () => isRemoved || query.size === 0,
      run(_, dt, alone) {
        try {
          if (alone) return query.has(alone) ? system.run([alone], dt) : undefined;
          members ??= query.entities.toSorted((a, b) => rankOf(a) - rankOf(b));
          system.run(predicted ? withoutSkipped(members, context.skipped) : members, dt);
        } catch (error) {
          context.report(error);
        }
      },
    },
    before,
  );
  const forget = (): void => (members = undefined);
  const stops = [unschedule, query.onEntityAdded.subscribe(forget), query.onEntityRemoved.subscribe(forget)];
  const remove = (): void => {
    isRemoved = true;
    for (const stop of stops) stop();
  };
  stops.push(context.cleanUps.add(remove));
  return remove;
}

/** The interface through which plug-ins add themselves to a simulation. */
export function createApp(sim: Simulation, context: Context): App {
  const { world, physics, events, components, presenter } = context;
  return {
    sim,
    world,
    scene: context.scene,
    context,
    system: (system) => addSystem(context, system as SystemOptions),
    component: (name, hooks) => components.register(name, hooks as ComponentHooks<unknown>),
    event(type, hooks) {
      events.register(type, hooks);
      return (entity, details) => {
        // The server raises those of a remote entity.
        if (entity.remote) return;
        if (!events.isMuted) context.onPluginEvent?.(type, entity, details);
        events.push(type, { entity, ...details });
      };
    },
    mode: (name, mode) => registerMode(context, name, mode as unknown as Mode),
    node(type, kind) {
      if (context.nodeKinds.has(type))
        throw new Error(`There is already a kind of node called "${type}". Give this one another name.`);
      checkNodeKind(type, kind);
      context.nodeKinds.set(type, kind);
    },
    instancer(createGroup) {
      if (presenter.instancer)
        throw new Error('Another plug-in draws instanced characters. Install only one.');
      presenter.instancer = createGroup;
    },
    raycaster: (cast) => void context.raycasters.add(cast),
    onHit: (handler) => void context.hitListeners.add(handler),
    onDispose: (cleanUp) => void context.cleanUps.add(cleanUp),
    removeBodies(bodies, joints) {
      for (const { listener } of context.jointListeners.entries) listener?.(joints);
      for (const body of bodies) if (body.isValid()) physics.removeRigidBody(body);
    },
    report: context.report,
  };
}
