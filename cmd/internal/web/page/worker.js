// Runs the engine. The first message is its compiled module, and each later one a task.

import "./engine/wasm_exec.js";

onmessage = async ({ data: module }) => {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject).catch(reportError);
  go.run(instance);
  onmessage = ({ data: task }) => {
    const reply = JSON.parse(answer(JSON.stringify(task), (progress) => postMessage({ progress: JSON.parse(progress) })));
    postMessage({ reply, bytes: instance.exports.mem.buffer.byteLength });
  };
  postMessage({});
};
