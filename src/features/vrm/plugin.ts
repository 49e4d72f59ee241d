import type { AnySimulation, App, Character, Plugin, Rig, Vrm } from '../../core/index.js';
import { Avatar, type AvatarDefinition } from './avatar.js';
import { readConstraints } from './read/constraints.js';
import { readExpressions } from './read/expressions.js';
import { flagFirstPerson } from './read/first-person.js';
import { readGaze } from './read/gaze.js';
import { readMeta } from './read/meta.js';
import { readSprings } from './read/springs.js';
import { listOf, VrmFile, type VrmSource } from './read/vrm-file.js';
import { findScrolls } from './scrolling.js';

declare module '../../core/index.js' {
  interface Entity {
    /** A spawned VRM has it. Removing it stops its face, springs and constraints. */
    avatar?: Avatar;
  }
}

const KNOWN_EXTENSIONS =
  /^VRMC_(vrm|vrm_animation|springBone|springBone_extended_collider|node_constraint|materials_(mtoon|hdr_emissiveMultiplier))$/;

const definitions = /* @__PURE__ */ new WeakMap<Rig, AvatarDefinition>();

function install(app: App): App {
  app.component<Avatar>('avatar', {
    with: ['character', 'characterView', 'animator', 'controller'],
    attach(entity, avatar) {
      const definition = definitions.get(entity.character!.rig);
      // `setCharacter` has given it a model that is no VRM.
      if (!definition) return app.world.removeComponent(entity, 'avatar');
      return avatar.attach(definition);
    },
  });
  return app;
}

const avatars: Plugin<App> = { name: 'avatars', install };

function equip(sim: AnySimulation, entity: Character): void {
  sim.use(avatars).world.addComponent(entity, 'avatar', new Avatar(sim, entity));
}

/** Reads all that a VRM has beside its body. Returns the members that its asset gains. */
export function readAvatar(source: VrmSource): { vrm: Vrm | undefined; equip: typeof equip } {
  const file = new VrmFile(source);
  for (const used of listOf(source.json.extensionsUsed, 'extensionsUsed')) {
    const name = source.text(used) ?? '';
    if (name.startsWith('VRMC_') && !KNOWN_EXTENSIONS.test(name))
      source.warn(`its extension ${name} is not supported, and is left out. Export it without that.`);
  }
  const springs = readSprings(file);
  const constraints = readConstraints(file, springs);
  const face = readExpressions(file);
  const gaze = file.attempt('the gaze', () => readGaze(file, face.expressions));
  flagFirstPerson(file);
  const scrolls = findScrolls(source.rig.nodes[0]);
  definitions.set(source.rig, { springs, constraints, scrolls, face: { ...face, gaze } });

  const vrm: Vrm = {
    version: file.old ? 0 : 1,
    meta: readMeta(file),
    expressions: face.expressions.map(({ name }) => name),
    hasGaze: gaze !== undefined,
    springCount: springs.length,
    constraintCount: constraints.length,
  };
  return { vrm: (file.old ?? file.current) && vrm, equip };
}
