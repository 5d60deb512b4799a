import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { inRoot, root, write } from './project.js';

const OUTPUT = inRoot('dist/web');
const PACKAGE = /node_modules\/((?:@[^/]+\/)?[^/]+)\/(?!.*node_modules)/;

/** Bundles web/ into dist/web. That takes too little time to be worth skipping. */
export default async function buildConsole() {
  rmSync(OUTPUT, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['web/src/main.tsx', 'web/src/styles/main.css', 'web/src/shell/logo.svg'],
    outdir: OUTPUT,
    entryNames: '[name]-[hash]',
    loader: { '.svg': 'copy', '.woff2': 'file' },
    bundle: true,
    // The editor is larger than all the rest, and loads only where one is shown.
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    metafile: true,
  });
  const outputs = Object.keys(metafile.outputs).map((path) => basename(path));
  const page = readFileSync(inRoot('web/index.html'), 'utf8').replace(
    /assets\/(\w+)\.(\w+)/g,
    (_, name, type) => `assets/${outputs.find((file) => file.startsWith(`${name}-`) && file.endsWith(`.${type}`))}`,
  );
  write(`${OUTPUT}/index.html`, page);
  const bundled = new Set(Object.keys(metafile.inputs).flatMap((path) => PACKAGE.exec(path)?.[1] ?? []));
  for (const name of bundled) {
    const file = `${name.replace('@', '').replace('/', '-')}-license.txt`;
    copyFileSync(inRoot('node_modules', name, 'LICENSE'), `${OUTPUT}/${file}`);
  }
}
