import { readdirSync, rmSync } from 'node:fs';
import { filesUnder, inRoot, run, unlessFresh } from './project.js';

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

/** `tsc` checks the types. */
function compileSources() {
  const sources = filesUnder(inRoot('src'), '.ts');
  return unlessFresh(inRoot('dist/.stamp'), [inRoot('.swcrc'), ...sources], () => {
    for (const name of readdirSync(inRoot('src'))) rmSync(inRoot('dist', name), { recursive: true, force: true });
    const swc = inRoot('node_modules/@swc/cli/bin/swc.js');
    run(process.execPath, [swc, 'src', '--out-dir=dist', '--strip-leading-paths', '--quiet']);
  });
}

/** Builds whatever is missing or stale. */
export default async function build() {
  await generatePrismaClient();
  await compileSources();
}
