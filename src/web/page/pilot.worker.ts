// Where a bot thinks: see thinker.c. It is sent the program, and then briefings.
import { Engine } from "./engine";
import type { Reply } from "./pilots";

let started: Promise<Engine> | undefined;

function think(engine: Engine, briefing: Uint8Array): Reply {
  const address = engine.call("web_think", briefing);
  const size = engine.call("web_thought_size");
  const { memory } = engine;
  return { thought: address ? memory.slice(address, address + size) : null, memory: memory.length };
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (!(data instanceof Uint8Array)) started = Engine.start(data);
  else started?.then((engine) => postMessage(think(engine, data))).catch(() => postMessage(null));
};
