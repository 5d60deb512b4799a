import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { inRoot } from '../support/process.js';
import { createStorage, restoreFirstRelease } from '../support/storage.js';

/** What `record.ts` took from the release. Every later one must agree with it, so these files never change. */
export const recordedPath = (file: string) => inRoot(`test/api/release/0.1.0/${file}`);
export const recorded = (file: string) => readFileSync(recordedPath(file));
export const recordedJson = (file: string) => JSON.parse(gunzipSync(recorded(`${file}.json.gz`)).toString());

/** The release ran on a database in this zone, so its times are stored eight hours early. */
export const ZONE = 'Asia/Shanghai';
export const PASSWORD = 'hunter2';
export const IMAGE = 'registry.example/shop/web:1';

/** A database as the release left it. */
export async function releasedStorage(tables = recordedJson('database'), zone = ZONE) {
  const storage = await createStorage();
  await storage.inspect(async (client) => {
    await client.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
    await restoreFirstRelease(client, tables);
    for (const table of ['snapshots', 'plans', 'tokens']) {
      await client.query(`SELECT setval('${table}_sequence_seq', max(sequence)) FROM ${table}`);
    }
  });
  await storage.setZone(zone);
  return storage;
}
