// Runs the C program as a shell would: on files, and in a fresh instance for each call.
import load, { type Program } from "engine.js";
import wasm from "engine.wasm";

export interface Call {
  words: string[];
  files: Record<string, Blob>;
}

export interface Ending {
  /** None if the program broke down, as when the browser has no memory left for it. */
  status?: number;
  output: Blob;
  errors: string;
}

const compiled = new WebAssembly.Module(wasm);

/** A new file takes the lowest free descriptor. */
function redirect({ FS }: Program, descriptor: number, path: string): void {
  FS.close(FS.getStream(descriptor));
  FS.open(path, "w");
}

async function run({ words, files }: Call): Promise<Ending> {
  let status: number | undefined;
  const program = await load({
    instantiateWasm: (imports, receive) => {
      receive(new WebAssembly.Instance(compiled, imports));
      return {};
    },
    onExit: (code) => (status = code),
  });
  for (const [name, file] of Object.entries(files)) {
    program.FS.writeFile(name, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
  }
  redirect(program, 1, "stdout");
  redirect(program, 2, "stderr");
  program.callMain(words);
  return {
    status,
    output: new Blob([program.FS.readFile("stdout")]),
    errors: new TextDecoder().decode(program.FS.readFile("stderr")),
  };
}

self.onmessage = async ({ data, ports: [replies] }: MessageEvent<Call>) => {
  const breakDown = (error: unknown): Ending => ({ output: new Blob(), errors: String(error) });
  replies?.postMessage(await run(data).catch(breakDown));
};
