// What `build.mjs` writes into the code, so that the package is one file that fetches nothing.

/** The text of `worker.mjs`, bundled. */
declare const WORKER_SOURCE: string;
/** The WebAssembly module, as base64 of gzip. Plain base64 would compress far less. */
declare const PACKED_MODULE: string;

/** The module of `page/reader.rs`. */
declare module "reader.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
