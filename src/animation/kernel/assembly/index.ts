// The pose kernel, in AssemblyScript. It owns no memory: every function works on addresses that it is given.
export { add } from './add';
export { beginBlend, blend, coverByTotal, fillWithRest, mixEvenly, overlay, thin } from './blend';
export { skin, walkHierarchy } from './matrices';
export { clear, sample } from './sample';
