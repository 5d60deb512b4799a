// For the embedded database alone. Every write goes through its one connection, so a notice from a trigger arrives
// before the write's own result, whatever code made it. With replicas, nothing could say so in time.
import type { Pool } from 'pg';

const NOTICE = 'clusters or snapshots have changed';

export async function installChangeNotices(pool: Pool): Promise<void> {
  const triggers = ['clusters', 'snapshots'].map(
    (table) => `
      CREATE OR REPLACE TRIGGER change_notice AFTER INSERT OR UPDATE OR DELETE ON ${table}
      FOR EACH ROW EXECUTE FUNCTION change_notice();`,
  );
  await pool.query(`
    CREATE OR REPLACE FUNCTION change_notice() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN RAISE INFO ''${NOTICE}''; RETURN NULL; END'; ${triggers.join('')}`);
}

/** Calls `listener` whenever a row of `clusters` or `snapshots` is written, before that commits. */
export function onChangeNotice(pool: Pool, listener: () => void): void {
  const hear = ({ message }: { message: string | undefined }): void => {
    if (message === NOTICE) listener();
  };
  pool.on('acquire', (client) => client.off('notice', hear).on('notice', hear));
}
