import { randomUUID } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { pino } from 'pino';
import { Config } from '../../src/server/platform/config.js';
import { connect } from '../../src/server/platform/database/connection.js';
import { createStorage, POSTGRES_URL, restoreFirstRelease } from './support/storage.js';

const WINTER_AND_SUMMER = ['2026-01-15T12:00:00.000Z', '2026-07-15T23:30:00.000Z'];

// The release's own rows from Shanghai are opened on both databases, in `release/data.test.ts`.
(POSTGRES_URL ? describe : describe.skip)('times that the first release stored', () => {
  test.each(['UTC', 'America/Los_Angeles', 'Europe/London', 'Asia/Kolkata'])(
    'in %s are put right, once',
    async (zone) => {
      const storage = await createStorage();
      await storage.setZone(zone);
      // It sent them without their zone.
      const samples = WINTER_AND_SUMMER.map((time, sequence) => {
        const counts = { nodes: 1, pending_pods: 0 };
        return { id: randomUUID(), sequence, cluster_name: 'shop', taken_at: time.replace('Z', ''), ...counts };
      });
      const clusters = [{ name: 'shop', settings: {}, created_at: '2026-01-01T00:00:00Z' }];
      await storage.inspect((client) => restoreFirstRelease(client, { clusters, samples }));

      for (const start of ['first', 'second']) {
        const connection = await connect(new Config(storage.env), pino({ level: 'silent' }));
        const { rows } = await connection.pool.query('SELECT taken_at FROM samples ORDER BY sequence');
        await connection.close();
        expect({ start, times: rows.map((row) => row.taken_at.toISOString()) }).toEqual({
          start,
          times: WINTER_AND_SUMMER,
        });
      }
      await storage.remove();
    },
  );
});
