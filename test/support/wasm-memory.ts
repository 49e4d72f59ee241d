/** Notes every WebAssembly memory that is made from now on. Returns what adds up their bytes. */
export function watchWasmMemory() {
  const memories: WebAssembly.Memory[] = [];
  const note = (instance: WebAssembly.Instance) => {
    for (const value of Object.values(instance.exports))
      if (value instanceof WebAssembly.Memory) memories.push(value);
    return instance;
  };
  const { Instance, instantiate } = WebAssembly;
  Object.assign(WebAssembly, {
    Instance: new Proxy(Instance, {
      construct: (_, [module, imports]) => note(new Instance(module, imports)),
    }),
    async instantiate(source, imports) {
      const made = await instantiate(source, imports);
      note('instance' in made ? made.instance : made);
      return made;
    },
  });
  return () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
}
