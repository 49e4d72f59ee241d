import { REVISION, TextureLoader, type Loader, type Texture } from 'three';

/**
 * Runs `parse`, which must not be asynchronous, with every texture coming from `textures`. An older FBXLoader asks
 * its manager's handlers only for unusual formats, and for the rest makes a TextureLoader that nothing can reach.
 */
export function withTextureLoader<Result>(textures: Loader<Texture>, parse: () => Result): Result {
  if (parseInt(REVISION) >= 184) return parse();
  const own = Object.getOwnPropertyDescriptor(TextureLoader.prototype, 'load')!;
  Object.assign(TextureLoader.prototype, { load: textures.load.bind(textures) });
  try {
    return parse();
  } finally {
    Object.defineProperty(TextureLoader.prototype, 'load', own);
  }
}
