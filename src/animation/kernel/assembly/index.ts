// The pose kernel, in AssemblyScript. It owns no memory: every function works on addresses that it is given.
export { skin, walkHierarchy } from './matrices';
export { follow } from './recipe';
