// Loaded into a server with --import. It prints a log line for each statement that goes to the database.
import process from 'node:process';
import pg from 'pg';

const { query } = pg.Client.prototype;
pg.Client.prototype.query = function (statement, ...rest) {
  process.stdout.write(`${JSON.stringify({ msg: 'statement', sql: statement.text ?? statement })}\n`);
  return query.call(this, statement, ...rest);
};
