import { readFileSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import { filesUnder, inRoot } from './project.js';

/** Prisma's schema engine as WebAssembly, which needs no download. Its API is internal, so its version is pinned. */
async function loadSchemaEngine() {
  const bytes = readFileSync(inRoot('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm'));
  const { instance } = await WebAssembly.instantiate(bytes, { './schema_engine_bg.js': bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start?.();
  return bindings.SchemaEngine;
}

async function diffFrom(database) {
  const files = [{ path: 'schema.prisma', content: readFileSync(inRoot('prisma/schema.prisma'), 'utf8') }];
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database));
  const datamodels = files.map(({ path, content }) => [path, content]);
  const engine = await (await loadSchemaEngine()).new({ datamodels }, () => {}, adapter);
  const { stdout, exitCode } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: inRoot('prisma') },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? '' : stdout;
}

/** The SQL that takes a database from the committed migrations to schema.prisma; empty if they agree. */
export async function missingSql() {
  const database = await PGlite.create();
  const migrations = filesUnder(inRoot('prisma/migrations'), '.sql');
  for (const file of migrations) await database.exec(readFileSync(file, 'utf8'));
  return diffFrom(database).finally(() => database.close());
}
