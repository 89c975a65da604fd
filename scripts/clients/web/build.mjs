// Builds the npm package and the page into target/packages. `npm run build` calls it.

import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const here = import.meta.dirname;
const root = join(here, "../../..");
const out = join(root, "target/packages");
const [folder, page] = ["npm", "page"].map((name) => join(out, name));
const common = { absWorkingDir: here, bundle: true, target: "es2022" };

/** Compiles `shell/` and `page/reader.rs`, and gives the first's module, the second's file and the engine's version. */
function compile() {
  const [target, targetDir] = ["wasm32-unknown-unknown", join(root, "target/wasm")];
  // The same versions of the same crates as the command has.
  cpSync(join(root, "Cargo.lock"), join(here, "Cargo.lock"));
  const simd = `target.${target}.rustflags = ["-C", "target-feature=+simd128"]`;
  const args = ["build", "--release", "--target", target, "--target-dir", targetDir, "--config", simd];
  execFileSync("cargo", args, { cwd: here, stdio: "inherit" });
  return {
    module: readFileSync(join(targetDir, target, "release/slide_wasm.wasm")),
    reader: join(targetDir, target, "release/reader.wasm"),
    version: readFileSync(join(root, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)?.[1],
  };
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(entry, options) {
  return buildSync({ ...common, ...options, entryPoints: [entry], write: false }).outputFiles[0].text;
}

const { module, reader, version } = compile();
for (const stale of [folder, page]) {
  rmSync(stale, { recursive: true, force: true });
  mkdirSync(stale, { recursive: true });
}

const packed = gzipSync(module, { level: 9 }).toString("base64");
const worker = bundle("worker.mjs", { define: { PACKED_MODULE: JSON.stringify(packed) } });
const index = join(folder, "index.js");
writeFileSync(index, bundle("index.mjs", { format: "esm", define: { WORKER_SOURCE: JSON.stringify(worker) } }));
const manifest = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version }, null, 2));
execSync("npx tsc --project web/types.json", { cwd: join(here, ".."), stdio: "inherit" });
execSync("npm pack --loglevel warn --pack-destination ..", { cwd: folder, stdio: "inherit" });

// A plain script, since a page that is opened from a disk may load no module.
buildSync({
  ...common,
  entryPoints: { page: "page/page.jsx", offline: "page/offline.mjs", style: "page/style/style.css" },
  outdir: page,
  alias: { [manifest.name]: index, "reader.wasm": reader },
  loader: { ".wasm": "binary" },
  jsx: "automatic",
  jsxImportSource: "preact",
  minify: true,
});
for (const file of ["index.html", "icon.svg"]) cpSync(join(here, "page", file), join(page, file));
console.log(`The package and page/index.html are in ${out}`);
