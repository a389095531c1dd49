// node bundle.mjs FOLDER: the page's script and style sheet, the product kernel, and the licences of what is in them.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import wabt from "wabt";

const [outdir] = process.argv.slice(2);
const { metafile } = await build({ entryPoints: ["main.js"], outdir, bundle: true, minify: true, format: "esm", metafile: true, logLevel: "error" });
const kernel = (await wabt()).parseWat("product.wat", readFileSync("product.wat", "utf8"), { simd: true });
writeFileSync(`${outdir}/product.wasm`, kernel.toBinary({}).buffer);

const packages = new Set(Object.keys(metafile.inputs).flatMap((file) => file.match(/^\..*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const notices = [...packages, "../node_modules/pyodide"].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`));
  const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file)).map((file) => readFileSync(`${folder}/${file}`, "utf8"));
  return [`=== ${name} ${version} (${license}) ===`, ...texts].join("\n\n");
});
writeFileSync(`${outdir}/licences.txt`, notices.join("\n\n"));
