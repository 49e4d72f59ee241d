import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { checkMembers } from './check-members.js';

type Replaceable = Pick<GLTFParser, 'loadBuffer' | 'loadImageSource' | 'loadTextureImage'>;

/** Replaces one of the methods by which a parser reads files, which three marks as private. Returns the old one. */
export function replaceParserMethod<Name extends keyof Replaceable>(
  parser: GLTFParser,
  name: Name,
  method: Replaceable[Name],
): Replaceable[Name] {
  checkMembers('three', parser, [name]);
  const original = parser[name].bind(parser) as Replaceable[Name];
  Object.assign(parser, { [name]: method });
  return original;
}

/** Keeps a parser that will load no images from refusing a file that requires KTX2. */
export function waiveKtx2Loader(parser: GLTFParser): void {
  checkMembers('three', parser.options, ['ktx2Loader']);
  parser.options.ktx2Loader ??= {} as never;
}
