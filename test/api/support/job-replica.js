// A replica with a job of its own. With SEND it queues that job, and with HANG it never finishes it.
import { createApp } from '../../../dist/server/app.js';
import { Config } from '../../../dist/server/platform/config.js';
import { connect } from '../../../dist/server/platform/database/connection.js';
import { Database } from '../../../dist/server/platform/database/database.js';
import { Jobs } from '../../../dist/server/platform/jobs.js';
import { createLogger } from '../../../dist/server/platform/logger.js';

const config = new Config({ ...process.env, STOWAGE_JOB_POLL_SECONDS: '0.5' });
const logger = createLogger(config);
const { pool, schemas } = await connect(config, logger);
const app = await createApp({ config, logger, pool, schemas });

const job = {
  name: 'test-job',
  timeoutSeconds: 3,
  async run(data) {
    logger.info(data, 'took the job');
    if (process.env.HANG) await new Promise(() => {});
  },
};
const jobs = app.get(Jobs);
jobs.register(job);
await jobs.start();

if (process.env.SEND) {
  const database = app.get(Database);
  const rolledBack = database.$transaction(async (transaction) => {
    await jobs.send(job, { from: 'a transaction that failed' }, transaction);
    throw new Error('Roll back');
  });
  await rolledBack.catch(() => {});
  await database.$transaction((transaction) => jobs.send(job, { from: 'a transaction that committed' }, transaction));
}
