import type { Object3D } from 'three';
import {
  checkCharacter,
  checkOptionNames,
  describeValue,
  unknownName,
  type AnySimulation,
  type App,
  type BoundMesh,
  type Character,
  type CharacterAsset,
  type Plugin,
  type Subject,
} from '../../core/index.js';
import { bindOutfit } from './bind-outfit.js';

declare module '../../core/index.js' {
  interface Entity {
    /** Made by `wear`. Removing it takes them all off. */
    outfits?: ReadonlySet<Outfit>;
  }
}

/** The options of `wear`. */
export interface WearOptions {
  /** The names of the outfit's nodes to put on, each with the meshes in it. Default: all its skinned meshes. */
  meshes?: readonly string[];
  /** The names of the character's own nodes to hide for as long as it is worn. Default none. */
  hide?: readonly string[];
}

/** How many outfits hide each node, so that it shows again only when the last comes off. */
const hiders = /* @__PURE__ */ new WeakMap<Object3D, { count: number; wasVisible: boolean }>();

function hide(node: Object3D): () => void {
  const entry = hiders.get(node) ?? { count: 0, wasVisible: node.visible };
  hiders.set(node, entry);
  entry.count++;
  node.visible = false;
  return () => {
    if (--entry.count > 0) return;
    node.visible = entry.wasVisible;
    hiders.delete(node);
  };
}

/** Another asset's meshes on a character. */
export class Outfit {
  private undo: (() => void)[] = [];

  /** @internal */
  constructor(
    private readonly entity: Character,
    /** The asset that the meshes come from. */
    readonly asset: CharacterAsset,
    private readonly options: WearOptions,
  ) {}

  /** Takes it off, and shows what it hid. */
  remove(): void {
    this.takeOff();
    (this.entity.outfits as Set<Outfit> | undefined)?.delete(this);
  }

  /** @internal Throws, and changes nothing, if it does not fit. */
  putOn(): void {
    const { entity, asset, options } = this;
    const view = entity.characterView!;
    const meshes: readonly BoundMesh[] = bindOutfit(entity.character, asset, options.meshes);
    const hidden = (options.hide ?? []).flatMap((name) => this.findOwnNodes(name));
    this.undo = [view.addMeshes(meshes), ...hidden.map(hide)];
  }

  /** @internal */
  takeOff(): void {
    for (const undo of this.undo.splice(0)) undo();
  }

  /** What it wears may have the same names. After `sim.setCharacter`, a name may be gone. */
  private findOwnNodes(name: string): Object3D[] {
    const { character, characterView } = this.entity;
    if (!character.rig.nodes[0].getObjectByName(name)) return [];
    return [characterView!.model.children[0].getObjectByName(name)!];
  }
}

function install(app: App): App {
  app.component<ReadonlySet<Outfit>>('outfits', {
    with: ['character', 'characterView'],
    attach(_, worn) {
      for (const outfit of worn) {
        try {
          outfit.putOn();
        } catch (error) {
          // The character has a new model, which this one does not fit.
          outfit.remove();
          app.report(error);
        }
      }
      return () => worn.forEach((outfit) => outfit.takeOff());
    },
  });
  return app;
}

const outfits: Plugin<App> = { name: 'outfits', install };

function checkNames(
  option: string,
  names: readonly string[] | undefined,
  { name, rig }: CharacterAsset,
): void {
  if (names === undefined) return;
  if (!Array.isArray(names))
    throw new TypeError(`The option "${option}" is ${describeValue(names)}. Give a list of names.`);
  const known = new Set<string>();
  rig.nodes[0].traverse((node) => {
    if (node.name !== '' && !('isBone' in node) && node.getObjectByProperty('isMesh', true))
      known.add(node.name);
  });
  for (const wanted of names as string[])
    if (!known.has(wanted)) throw new Error(unknownName(name, 'mesh', wanted, known));
}

/**
 * Puts the skinned meshes of another loaded character on this one, matched by the names of their joints.
 * If they do not fit, it throws and changes nothing.
 *
 * @example
 * const armour = wear(sim, hero, await loadCharacter('armour.glb'), { meshes: ['Chest'], hide: ['Shirt'] });
 * armour.remove();
 */
export function wear(
  sim: AnySimulation,
  entity: Subject,
  outfit: CharacterAsset,
  options: WearOptions = {},
): Outfit {
  const wearer = checkCharacter('wear', sim, entity);
  checkOptionNames('wear()', options, ['meshes', 'hide']);
  if (!outfit?.rig)
    throw new TypeError(`The outfit is ${describeValue(outfit)}. Give the result of loadCharacter().`);
  if (outfit.disposed) throw new Error(`${outfit.name} was put on after dispose(). Load it again.`);
  checkNames('meshes', options.meshes, outfit);
  checkNames('hide', options.hide, wearer.character);
  const { world } = sim.use(outfits);
  const worn = new Outfit(wearer, outfit, structuredClone(options));
  worn.putOn();
  if (!wearer.outfits) world.addComponent(wearer, 'outfits', new Set());
  (wearer.outfits as Set<Outfit>).add(worn);
  return worn;
}
