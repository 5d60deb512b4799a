import { readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { Pool, types } from 'pg';
import { startEmbeddedDatabase } from '../../dist/platform/database/embedded.js';
import { migrate } from '../../dist/platform/database/migrate.js';
import { inRoot } from './project.js';

/** Prisma's schema engine as WebAssembly, which needs no download. Its API is internal, so its version is pinned. */
async function loadSchemaEngine() {
  const bytes = readFileSync(inRoot('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm'));
  const { instance } = await WebAssembly.instantiate(bytes, { './schema_engine_bg.js': bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start?.();
  return bindings.SchemaEngine;
}

/** The engine reads PostgreSQL's catalogue, some of whose types Prisma's adapter takes only when they pass for text. */
function readCatalogueAsText(pool) {
  const TEXT_TYPES = { [types.builtins.CHAR]: types.builtins.TEXT };
  const query = pool.query.bind(pool);
  pool.query = async (...args) => {
    const result = await query(...args);
    for (const field of result.fields) field.dataTypeID = TEXT_TYPES[field.dataTypeID] ?? field.dataTypeID;
    return result;
  };
}

async function diff(pool) {
  readCatalogueAsText(pool);
  const files = [{ path: 'schema.prisma', content: readFileSync(inRoot('prisma/schema.prisma'), 'utf8') }];
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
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
  const folder = await mkdtemp(join(tmpdir(), 'stowage-diff-'));
  const database = await startEmbeddedDatabase(folder);
  const pool = new Pool({ host: database.socketFolder, port: 5432, user: 'postgres', max: 1 });
  try {
    await migrate(pool);
    return await diff(pool);
  } finally {
    await pool.end();
    await database.stop();
    await rm(folder, { recursive: true });
  }
}
