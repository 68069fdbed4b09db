// What cmake/Web.cmake builds. scripts/build.ts puts the two files behind these names.

declare module "engine.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "engine.js" {
  interface Settings {
    instantiateWasm: (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ) => object;
    onExit: (status: number) => void;
  }

  export interface Program {
    FS: {
      writeFile: (path: string, bytes: Uint8Array, options: { canOwn: boolean }) => void;
      readFile: (path: string) => Uint8Array<ArrayBuffer>;
      getStream: (descriptor: number) => object;
      close: (stream: object) => void;
      open: (path: string, mode: "w") => object;
    };
    callMain: (words: string[]) => void;
  }

  export default function load(settings: Settings): Promise<Program>;
}
