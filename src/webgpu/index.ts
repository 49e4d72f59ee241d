/**
 * Instanced crowds for `WebGPURenderer`. It is the only entry point that imports three's nodes.
 *
 * @module surefoot/webgpu
 */

export { webgpuCrowds } from '../features/crowd/webgpu/plugin.js';
