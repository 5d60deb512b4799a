import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Token as TokenRow } from '../generated/prisma/client.js';
import { ApiError } from '../platform/errors/api-error.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';
import type { Grant } from '../platform/schema/grant.js';
import type { Principal } from './principal.js';
import { hashOf, newSecret } from './secret.js';
import { TokensRepository } from './tokens.repository.js';
import type { CreatedToken, Token, TokenRequest, Viewer } from './tokens.schemas.js';

function present({ id, name, role, clusters, createdAt, expiresAt, revokedAt }: TokenRow): Token {
  return {
    id,
    name,
    role,
    clusters: clusters.length > 0 ? clusters : null,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    revokedAt: revokedAt?.toISOString() ?? null,
  };
}

function presentGrant({ role, clusters }: Grant): Viewer['grants'][number] {
  return { role, clusters: clusters && [...clusters] };
}

/** An admin who is held to some clusters manages no tokens, or it could make itself a wider one. */
@Injectable()
export class TokensService {
  constructor(private readonly tokens: TokensRepository) {}

  viewer(caller: Principal): Viewer {
    return { name: caller.name, ...presentGrant(caller), grants: caller.grants.map(presentGrant) };
  }

  async create(caller: Principal, { clusters = [], ...request }: TokenRequest): Promise<CreatedToken> {
    caller.requireAllClusters();
    const secret = newSecret();
    const row = await this.tokens.create({ ...request, id: randomUUID(), hash: hashOf(secret), clusters });
    return { ...present(row), secret };
  }

  list(caller: Principal, page: PageArgs): Promise<Connection<Token>> {
    caller.requireAllClusters();
    return paginate(page, {
      key: z.int32(),
      keyOf: (row: TokenRow) => row.sequence,
      rows: (after, take) => this.tokens.list(after, take),
      count: () => this.tokens.count(),
      present,
    });
  }

  async revoke(caller: Principal, id: string): Promise<Token> {
    caller.requireAllClusters();
    const row = await this.tokens.revoke(id);
    if (!row) throw ApiError.of(404, 'TOKEN_NOT_FOUND', 'There is no token with this id.');
    return present(row);
  }
}
