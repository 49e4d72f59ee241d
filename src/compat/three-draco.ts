import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { checkMembers } from './check-members.js';

interface Thread {
  on(event: 'message', listener: (message: Message) => void): unknown;
  on(event: 'error', listener: (error: Error) => void): unknown;
  postMessage(message: unknown): void;
  terminate(): unknown;
}

type StartThread = (script: string) => Thread;

interface Message {
  type: 'decode' | 'error';
  id: number;
  error?: string;
}

/** A web worker, as DRACOLoader uses one. */
interface DecoderWorker {
  _callbacks: Record<number, { resolve(message: Message): void; reject(error: unknown): void }>;
  _taskCosts: Record<number, number>;
  postMessage(message: unknown): void;
  terminate(): unknown;
}

/** The members of DRACOLoader that its typings leave out. */
interface Internals {
  workerPool: DecoderWorker[];
  workerSourceURL: string;
  decoderConfig: object;
  /** Only in an older three, which then asks for files by their bare names. */
  decoderPath?: string;
  _initDecoder(): Promise<void>;
  _loadLibrary(url: string, type: string): Promise<string | ArrayBuffer>;
  _getWorker(): Promise<DecoderWorker>;
}

const INTERNALS = [
  'workerPool',
  'workerSourceURL',
  'decoderConfig',
  '_initDecoder',
  '_loadLibrary',
  '_getWorker',
];

/** Makes a Node thread look like a web worker to the script that runs in it. */
const PRELUDE = `
  const { parentPort } = process.getBuiltinModule('node:worker_threads');
  Object.assign(globalThis, { self: globalThis, onmessage: null, postMessage: (data) => parentPort.postMessage(data) });
  parentPort.on('message', (data) => onmessage({ data }));
`;

async function startWorker(loader: Internals, startThread: StartThread): Promise<DecoderWorker> {
  const script = await (await fetch(loader.workerSourceURL)).text();
  const thread = startThread(PRELUDE + script);
  const worker: DecoderWorker = Object.assign(thread, { _callbacks: {}, _taskCosts: {} });
  thread.on('message', (message) => {
    if (message.type === 'decode') worker._callbacks[message.id].resolve(message);
    else worker._callbacks[message.id].reject(new Error(message.error));
  });
  thread.on('error', (error) => Object.values(worker._callbacks).forEach((task) => task.reject(error)));
  worker.postMessage({ type: 'init', decoderConfig: loader.decoderConfig });
  loader.workerPool.push(worker);
  return worker;
}

/** Loads the decoder now, through `read`. three would wait for a mesh, and then lose the reason for a failure. */
export async function loadDecoder(
  dracoLoader: DRACOLoader,
  read: (url: string) => Promise<ArrayBuffer>,
): Promise<void> {
  checkMembers('three', dracoLoader, INTERNALS);
  const loader = dracoLoader as unknown as Internals;
  loader._loadLibrary = async (url, type) => {
    const bytes = await read((loader.decoderPath ?? '') + url);
    return type === 'text' ? new TextDecoder().decode(bytes) : bytes;
  };
  await loader._initDecoder();
}

/** Lets a loader that has its decoder run under Node, which has no web workers. */
export async function adaptToNode(dracoLoader: DRACOLoader, startThread: StartThread): Promise<void> {
  const loader = dracoLoader as unknown as Internals;
  const worker = await startWorker(loader, startThread);
  loader._getWorker = () => Promise.resolve(worker);
}
