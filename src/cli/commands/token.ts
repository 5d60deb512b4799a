import type { Command } from 'commander';
import type { CreatedToken, Token } from '../../server/auth/tokens.schemas.js';
import {
  addOutputFlag,
  addServerFlags,
  duration,
  enumValue,
  repeatable,
  spelled,
  type OutputFlags,
  type ServerFlags,
} from '../flags.js';
import type { Cell } from '../output/report.js';
import { moment } from '../output/words.js';
import type { Session } from '../session.js';
import { Server } from '../sources/server.js';

const ROLES: readonly Token['role'][] = ['READ', 'UPLOAD', 'ADMIN'];

interface CreateFlags extends ServerFlags, OutputFlags {
  readonly role?: Token['role'];
  readonly cluster?: readonly string[];
  readonly expiresIn?: number;
}

export function addTokenCommands(program: Command, session: Session): void {
  const token = program.command('token').alias('tokens').description("Create, list and revoke a server's tokens");

  const create = token
    .command('create')
    .description('Create a token, and print its secret')
    .argument('<name>', 'what it is for')
    .option('--role <role>', `${spelled(ROLES)} (default: read)`, enumValue(ROLES))
    .option('--cluster <name>', 'hold it to this cluster (default: all)', repeatable)
    .option('--expires-in <duration>', 'such as 90d (default: never)', duration);
  addServerFlags(addOutputFlag(create)).action(async (name: string, flags: CreateFlags) => {
    const { role = 'READ', cluster: clusters, expiresIn, output } = flags;
    const expiresAt = expiresIn === undefined ? undefined : new Date(Date.now() + expiresIn * 1000);
    const request = { name, role, clusters, expiresAt };
    const created = await new Server(flags, session).request<CreatedToken>('POST', 'tokens', request);
    session.note(`Created the ${role.toLowerCase()} token ${created.id}. Its secret is shown only now.`);
    // The secret stands alone on stdout, so that a script can capture it.
    session.print(output, created, () => [{ type: 'commands', lines: [created.secret], isBare: true }]);
  });

  const list = token.command('list', { isDefault: true }).description('List tokens');
  addServerFlags(addOutputFlag(list)).action(async (flags: ServerFlags & OutputFlags) => {
    const tokens = await new Server(flags, session).list<Token>('tokens');
    const rows = tokens.map((each) => [
      each.id,
      each.name,
      each.role.toLowerCase(),
      each.clusters?.join(', ') ?? 'all',
      stateOf(each),
    ]);
    session.print(flags.output, tokens, () => [
      rows.length === 0
        ? { type: 'text', text: 'There are no tokens.' }
        : { type: 'table', columns: ['Id', 'Name', 'Role', 'Clusters', 'State'], rows },
    ]);
  });

  const revoke = token.command('revoke').description('Revoke a token').argument('<id>', "the token's id");
  addServerFlags(revoke).action(async (id: string, flags: ServerFlags) => {
    await new Server(flags, session).request('DELETE', `tokens/${encodeURIComponent(id)}`);
    session.note(`Revoked the token ${id}.`);
  });
}

function stateOf({ revokedAt, expiresAt }: Token): Cell {
  if (revokedAt !== null) return { text: `revoked ${moment(revokedAt)}`, tone: 'faint' };
  if (expiresAt === null) return { text: 'valid', tone: 'good' };
  const isValid = Date.parse(expiresAt) > Date.now();
  return { text: `${isValid ? 'valid until' : 'expired'} ${moment(expiresAt)}`, tone: isValid ? 'good' : 'faint' };
}
