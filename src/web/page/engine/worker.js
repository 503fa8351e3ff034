// One worker of the single page. It holds a copy of the engine, whose side of these calls is src/web/worker.rs.

/** @type {any} The engine's functions and memory. */
let exported;
/** @type {{inputs: Uint8Array[], output: Uint8Array | null, done: number, total: number, toldAt: number}} */
let thisCall;

const bytesAt = (/** @type {number} */ start, /** @type {number} */ length) => new Uint8Array(exported.memory.buffer, start >>> 0, length >>> 0);

const forTheEngine = {
  input_length: (/** @type {number} */ number) => thisCall.inputs[number].length,
  copy_input: (/** @type {number} */ number, /** @type {number} */ to) => bytesAt(to, thisCall.inputs[number].length).set(thisCall.inputs[number]),
  take_output: (/** @type {number} */ from, /** @type {number} */ length) => void (thisCall.output = bytesAt(from, length).slice()),
  expect_trials: (/** @type {number} */ total) => void (thisCall.total = total),
  count_trials(/** @type {number} */ done) {
    thisCall.done += done;
    if (performance.now() - thisCall.toldAt < 100) return;
    thisCall.toldAt = performance.now();
    postMessage({ done: thisCall.done });
  },
};

/**
 * The crates for charts and workbooks declare functions of a browser, which the engine never calls.
 * @param {WebAssembly.Module} module
 * @returns {WebAssembly.Imports}
 */
function importsFor(module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`${name} was called`);
    };
  }
  return { ...imports, page: forTheEngine };
}

onmessage = async ({ data: { module, entry, inputs, numbers } }) => {
  try {
    exported ??= (await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module), importsFor(module))).exports;
    thisCall = { inputs, output: null, done: 0, total: 0, toldAt: performance.now() };
    const status = exported[entry](...numbers);
    postMessage({ status, output: thisCall.output, done: thisCall.done, total: thisCall.total });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
