// Upgrades the state of format 1, which had a fixed place for what are now two components.
import type { Saved, SavedFields } from '../common/saved.js';
import type { SavedCharacter, SavedSimulation } from './format.js';

type Fields = Record<string, Saved>;

const withoutNulls = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));

const upgradeAsset = (asset: Saved): Saved => asset && { ...(asset as Fields), swapped: false };

function upgradeController(saved: Saved): Fields {
  const controller = saved as Fields;
  return { ...controller, rootMotion: { ...(controller.rootMotion as Fields), exact: false } };
}

export function upgradeCharacter({ move, ...state }: SavedFields): SavedCharacter {
  return {
    ...state,
    controller: upgradeController(state.controller),
    character: upgradeAsset(state.character),
    graph: state.graph && { digest: state.graph, isDefault: null },
    components: withoutNulls({ motionWarp: move }),
  } as unknown as SavedCharacter;
}

export function upgradeSimulation({ moves, ...state }: SavedFields): SavedSimulation {
  const controllers = state.controllers as Fields;
  const moveOf = (id: Saved): Saved => (moves as Fields[]).find(({ entity }) => entity === id) ?? null;
  return {
    ...state,
    leftOut: [],
    controllers: { ...controllers, controllers: (controllers.controllers as Saved[]).map(upgradeController) },
    graphs: (state.graphs as Fields[]).map((graph) => ({ ...graph, isDefault: null })),
    entities: (state.entities as Fields[]).map(({ ragdoll, ...entity }) => ({
      ...entity,
      saveKey: null,
      character: upgradeAsset(entity.character),
      components: withoutNulls({ motionWarp: moveOf(entity.id), ragdoll }),
    })),
  } as unknown as SavedSimulation;
}
