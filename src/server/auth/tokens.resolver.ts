import { Resolver } from '@nestjs/graphql';
import { ArgsOf, MutationOf, QueryOf } from '../platform/graphql/decorators.js';
import { type Connection, type PageArgs, pageArgs } from '../platform/paging.js';
import { Caller, Requires } from './access.js';
import type { Principal } from './principal.js';
import {
  type CreatedToken,
  createdToken,
  type Token,
  token,
  tokenArgs,
  tokenConnection,
  type TokenRequest,
  tokenRequest,
  type Viewer,
  viewer,
} from './tokens.schemas.js';
import { TokensService } from './tokens.service.js';

@Resolver()
export class TokensResolver {
  constructor(private readonly service: TokensService) {}

  @QueryOf(viewer, 'The caller, and what it may do.')
  viewer(@Caller() caller: Principal): Viewer {
    return this.service.viewer(caller);
  }

  @Requires('ADMIN')
  @QueryOf(tokenConnection, 'The tokens, oldest first.')
  tokens(@Caller() caller: Principal, @ArgsOf(pageArgs) page: PageArgs): Promise<Connection<Token>> {
    return this.service.list(caller, page);
  }

  @Requires('ADMIN')
  @MutationOf(createdToken, 'Makes a token.')
  createToken(@Caller() caller: Principal, @ArgsOf(tokenRequest) request: TokenRequest): Promise<CreatedToken> {
    return this.service.create(caller, request);
  }

  @Requires('ADMIN')
  @MutationOf(token, 'Revokes a token, on every replica at once.')
  revokeToken(@Caller() caller: Principal, @ArgsOf(tokenArgs) { id }: { id: string }): Promise<Token> {
    return this.service.revoke(caller, id);
  }
}
