import type { ControllerOptions } from '../character/index.js';
import type { CharacterAsset } from '../import/index.js';
import type { Context } from './context.js';
import { defaultGraphOf, isDefaultGraph } from './default-graphs.js';
import { followAsset } from './set-character.js';
import { settingsFor } from './spawn.js';

/** An asset that is in use, as it was when its characters last took their graph and their speeds from it. */
export interface AssetUse {
  users: number;
  roles: CharacterAsset['roles'];
  suggested: ControllerOptions;
}

/** Returns what undoes it. */
export function noteAssetUse({ assetUses }: Context, asset: CharacterAsset): () => void {
  const use = assetUses.get(asset) ?? { users: 0, roles: asset.roles, suggested: settingsFor(asset) };
  assetUses.set(asset, use);
  use.users++;
  return () => void (--use.users === 0 && assetUses.delete(asset));
}

/** Has the characters that run their asset's default graph take up a gait or a jump that `addClips` has brought. */
export function followGainedRoles({ assetUses, queries }: Context): void {
  for (const asset of assetUses.keys()) {
    const use = assetUses.get(asset)!;
    if (use.roles === asset.roles) continue;
    for (const { character, animator, controller } of queries.characters.entities) {
      if (character !== asset || !animator?.graph || !isDefaultGraph(animator.graph)) continue;
      animator.setGraph(defaultGraphOf(asset));
      if (controller) followAsset(controller, use.suggested, asset);
    }
    use.roles = asset.roles;
    use.suggested = settingsFor(asset);
  }
}
