// node compile.mjs FROM TO.zip ...: packs each folder with its modules compiled by the browser's own Python.
// Compiling them at each start would double its time.
import { writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
const pack = python.runPython(`
import importlib.util, marshal, pathlib, zipfile

def pack():
    with zipfile.ZipFile("/packed.zip", "w") as archive:
        for file in sorted(path for path in pathlib.Path("/from").rglob("*") if path.is_file()):
            name, content = str(file.relative_to("/from")), file.read_bytes()
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
pack
`);
python.FS.mkdir("/from");
for (let [from, to, ...rest] = process.argv.slice(2); from; [from, to, ...rest] = rest) {
  python.FS.mount(python.FS.filesystems.NODEFS, { root: from }, "/from");
  pack();
  python.FS.unmount("/from");
  writeFileSync(to, python.FS.readFile("/packed.zip"));
}
