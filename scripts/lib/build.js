import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { digestOf, filesUnder, inRoot, run, unlessFresh, write } from './project.js';

const RECORD = inRoot('.cache/compiled.json');

function generatePrismaClient() {
  const inputs = [inRoot('prisma/schema.prisma'), inRoot('node_modules/prisma/package.json')];
  return unlessFresh(inRoot('src/server/generated/prisma/.stamp'), inputs, () =>
    run(process.execPath, [inRoot('node_modules/prisma/build/index.js'), 'generate', '--no-hints'], {
      // Generating never runs the schema engine. Naming any file as that engine skips its download.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: '1',
    }),
  );
}

const outputOf = (source) => inRoot('dist', source.replace(/\.ts$/, '.js'));

async function compile(source) {
  const { transformFile } = await import('@swc/core');
  const [input, output] = [inRoot('src', source), outputOf(source)];
  const { code, map } = await transformFile(input, {
    configFile: inRoot('.swcrc'),
    sourceFileName: relative(dirname(output), input),
  });
  write(output, `${code}\n//# sourceMappingURL=${basename(output)}.map\n`);
  write(`${output}.map`, map);
}

/** Compiles the sources that changed, and removes the output of those that are gone. `tsc` checks the types. */
async function compileSources() {
  const before = existsSync(RECORD) ? JSON.parse(readFileSync(RECORD, 'utf8')) : {};
  const sources = filesUnder(inRoot('src')).filter((file) => file.endsWith('.ts') && !file.endsWith('.d.ts'));
  const now = Object.fromEntries(sources.map((file) => [file, digestOf(inRoot('.swcrc'), inRoot('src', file))]));
  await Promise.all(sources.filter((file) => now[file] !== before[file] || !existsSync(outputOf(file))).map(compile));
  for (const gone of Object.keys(before).filter((file) => !(file in now))) {
    for (const suffix of ['', '.map']) rmSync(outputOf(gone) + suffix, { force: true });
  }
  write(RECORD, JSON.stringify(now));
}

/** Builds whatever is missing or stale. */
export default async function build() {
  await generatePrismaClient();
  await compileSources();
}
