import type { ParseContext } from '../read/model.js';
import type { GltfJson } from './check-gltf.js';

const NODE_POINTER = /^\/nodes\/(\d+)\/(translation|rotation|scale|weights)$/;

/** three ignores `KHR_animation_pointer`. Pointers to what a plain channel can move become plain channels. */
export function resolvePointers({ animations = [] }: GltfJson, context: ParseContext): void {
  animations.forEach(({ name, channels = [] }, index) => {
    const ignored: string[] = [];
    for (const channel of channels) {
      const pointer = channel.target?.extensions?.KHR_animation_pointer?.pointer;
      if (pointer === undefined) continue;
      const match = NODE_POINTER.exec(pointer);
      if (match) channel.target = { node: Number(match[1]), path: match[2] };
      else ignored.push(pointer);
    }
    if (ignored.length === 0) return;
    const what = ignored[0] + (ignored.length > 1 ? ` and ${ignored.length - 1} more` : '');
    context.warn(
      `its clip "${name ?? index}" animates ${what} through KHR_animation_pointer, which three does not read, ` +
        `so ${ignored.length === channels.length ? 'the clip is' : 'those tracks are'} left out. ` +
        'Give the "loader" option a GLTFLoader with a plug-in for that extension.',
    );
  });
}
