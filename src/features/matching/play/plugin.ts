import {
  defaultGraphOf,
  defaultGraphWith,
  isDefaultGraph,
  poseNode,
  type Animator,
  type App,
  type Character,
  type Graph,
  type GraphVariant,
  type LoadRefs,
  type NodeKind,
  type Plugin,
  type SavedFields,
} from '../../../core/index.js';
import { moverOf, naturalMotions } from '../../natural-motion/index.js';
import { databasesOf, type MotionDatabase } from '../database.js';
import { COVERS, hasMatchingNode, NODE, withMatching, withoutMatching } from './graph.js';
import { MotionMatching } from './handle.js';

declare module '../../../core/index.js' {
  interface Entity {
    /** Made by `matchMotion`. */
    motionMatching?: MotionMatching;
  }
  interface CustomNodes {
    /** Plays the frames that `matchMotion` chooses. */
    motionMatching: Record<never, never>;
  }
}

/** A standing character asks for less than this, in m/s. */
const STANDING = 0.1;
/** Seconds in which matching takes over from the graph's own locomotion, and gives it back. */
const FADE = 0.25;

const attached = /* @__PURE__ */ new WeakMap<Animator, MotionMatching>();

const node: NodeKind = /* @__PURE__ */ poseNode({
  update: (own) => attached.get(own.animator)?.update(own),
  pose: (own, pose) => attached.get(own.animator)?.pose(own, pose),
});

/** A game's own graphs with and without the node, each by the other, so that a crowd goes on sharing one. */
const matchedOf = /* @__PURE__ */ new WeakMap<Graph, Graph>();
const plainOf = /* @__PURE__ */ new WeakMap<Graph, Graph>();

/** Sees to it that a character's graph has the node. One that has no place for it stays as it is. */
function enterGraph(matching: MotionMatching, fade: number): void {
  const { animator, character } = matching.entity;
  const graph = (matching.graph = animator.graph);
  matching.hasGaits = false;
  if (!graph) return;
  if (isDefaultGraph(graph)) animator.setGraph(defaultGraphWith(character, MATCHED), { fade });
  else if (!hasMatchingNode(graph.toJSON())) {
    const matched = animator.setGraph(matchedOf.get(graph) ?? withMatching(graph.toJSON()) ?? graph, {
      fade,
    }).graph!;
    matchedOf.set(graph, matched);
    plainOf.set(matched, graph);
  }
  matching.graph = animator.graph;
  matching.hasGaits = !!animator.graph.toJSON().parameters?.[COVERS];
}

function leaveGraph({ animator, character }: Character): void {
  const { graph } = animator;
  if (!graph) return;
  const plain = isDefaultGraph(graph) ? defaultGraphOf(character) : plainOf.get(graph);
  animator.setGraph(plain ?? withoutMatching(graph.toJSON()) ?? graph, { fade: FADE });
}

function findDatabase(id: unknown, { owner, previous, kind }: LoadRefs<MotionMatching>): MotionDatabase {
  if (previous && previous.database.library.id === id) return previous.database;
  const known = [previous?.database ?? [], owner.character ? databasesOf(owner.character) : []].flat();
  // A saved game goes on with whatever database the game has today.
  const found = known.find(({ library }) => library.id === id) ?? (kind === 'game' ? known.at(0) : undefined);
  if (found) return found;
  const name = owner.character?.name ?? 'the character';
  throw new Error(
    `its motion database is not loaded. Load the same one for ${name} first, and keep hold of it.`,
  );
}

/** What `matchMotion` needs of the plug-in. */
export interface Matchings {
  /** @internal Makes a character's component, which is not yet added. */
  readonly create: (entity: Character, database: MotionDatabase) => MotionMatching;
  /** @internal */
  readonly app: App;
}

function install(app: App): Matchings {
  const { sim, world } = app;
  let count = 0;
  /** Those whose component has gone, and whose graph is yet to be put back. */
  const left = new Map<Character, MotionMatching>();
  function tidy(): void {
    for (const [entity, matching] of left) {
      left.delete(entity);
      if (entity.motionMatching || !world.has(entity) || !entity.animator || !entity.character) continue;
      if (matching.ownsNaturalMotion) entity.naturalMotion?.remove();
      // The node draws until now, so that the fade starts from the matched pose.
      leaveGraph(entity);
      attached.delete(entity.animator);
    }
  }
  function end(matching: MotionMatching): void {
    const { entity } = matching;
    world.removeComponent(entity, 'motionMatching');
    left.set(entity, matching);
    tidy();
  }
  const create = (entity: Character, database: MotionDatabase): MotionMatching =>
    new MotionMatching(app, entity, database, count++, end);
  function restore(saved: SavedFields, refs: LoadRefs<MotionMatching>): MotionMatching {
    const { previous, owner } = refs;
    const database = findDatabase(saved.database, refs);
    const matching = previous?.entity === owner ? previous : create(owner as Character, database);
    matching.use(
      database,
      (saved.tags as string[]).filter((tag) => database.tags.includes(tag)),
    );
    return matching;
  }

  sim.use(naturalMotions);
  app.node(NODE, node);
  app.component<MotionMatching>('motionMatching', {
    with: ['character', 'animator', 'controller'],
    attach(_, matching) {
      const { entity } = matching;
      const { animator } = entity;
      matching.poser = undefined;
      // It throws for a new model of another skeleton, and `prepareMatching` then removes it.
      matching.poser = matching.database.library.poserFor(entity.character);
      attached.set(animator, matching);
      if (matching.graph !== animator.graph) enterGraph(matching, matching.graph || sim.restoring ? 0 : FADE);
      return () => {
        const mover = moverOf(entity);
        if (mover) mover.momentum.leaderSpeed = undefined;
        if (sim.restoring) attached.delete(animator);
        else left.set(entity, matching);
      };
    },
    save: (matching, { kind }) => matching.save(kind !== 'game'),
    load(given, refs) {
      const saved = given as SavedFields;
      const matching = restore(saved, refs);
      matching.ownsNaturalMotion = saved.ownsNaturalMotion === true;
      if (refs.kind !== 'game') matching.matcher.load(saved);
      return matching;
    },
    // A client plays the frames that the server chose, and searches only if those run out.
    share: ({ database, tags, matcher }) => ({ database: database.library.id, tags, cut: matcher.share() }),
    follow(entity, given, age, refs) {
      const shared = given as SavedFields;
      const matching = restore(shared, { ...refs, previous: entity.motionMatching });
      matching.matcher.follow(shared.cut as number[], age);
      world.addComponent(entity, 'motionMatching', matching);
    },
  });
  app.system({
    name: 'prepareMatching',
    stage: 'animation',
    before: 'moveNaturally',
    predicted: true,
    remote: true,
    with: ['motionMatching', 'character', 'animator', 'controller'],
    run(entities) {
      for (let index = 0; index < entities.length; index++) {
        const { motionMatching: matching, animator, naturalMotion } = entities[index];
        if (!matching.poser || !naturalMotion) {
          matching.remove();
          continue;
        }
        if (matching.graph !== animator.graph) enterGraph(matching, FADE);
        matching.prepare();
        // The database turns it on the spot, and not the graph's own clips for that.
        if (animator.getBuiltIn('speed') <= STANDING && matching.hasGaits) animator.setBuiltIn('turn', 0);
      }
    },
  });
  app.system({ name: 'endMatching', stage: 'control', with: ['animator'], run: tidy });
  return { create, app };
}

/** Lets snapshots and saved games hold motion matching. `matchMotion` installs it, as does spawning a character that has a database. */
export const motionMatchings: Plugin<Matchings> = { name: 'motionMatching', install };

/** The default graph with matching in the place of its locomotion. */
export const MATCHED: GraphVariant = {
  change: (definition) => withMatching(definition)!,
  nodes: { [NODE]: node },
  plugin: motionMatchings,
};
