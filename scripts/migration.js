// migration.js NAME     writes the migration that prisma/schema.prisma needs; an unreleased NAME is written afresh
// migration.js --check  fails if it needs one
import { readdirSync, rmSync } from 'node:fs';
import { inRoot, write } from './lib/project.js';
import { missingSql } from './lib/schema-diff.js';

const [name] = process.argv.slice(2);
if (!/^(--check|[a-z][a-z0-9_]*)$/.test(name ?? '')) {
  console.error('Usage: npm run migration -- NAME_IN_LOWER_CASE | --check');
  process.exit(2);
}

if (name === '--check') {
  const sql = await missingSql();
  if (sql) console.error(`The migrations lack this; run \`npm run migration -- NAME\`.\n\n${sql}`);
  process.exitCode = sql ? 1 : 0;
} else {
  const existing = readdirSync(inRoot('prisma/migrations'))
    .filter((folder) => /^\d{4}_/.test(folder))
    .sort();
  if (existing.at(-1)?.slice(5) === name) rmSync(inRoot('prisma/migrations', existing.pop()), { recursive: true });
  const file = `prisma/migrations/${String(existing.length + 1).padStart(4, '0')}_${name}/migration.sql`;
  const sql = await missingSql();
  if (sql) write(inRoot(file), `${sql.trimEnd()}\n`);
  console.log(sql ? `Wrote ${file}` : 'The migrations are up to date.');
}
