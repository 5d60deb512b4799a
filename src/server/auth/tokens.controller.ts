import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Answers } from '../platform/http/decorators.js';
import { type Page, type PageQuery, pageQuery, restPage } from '../platform/paging.js';
import { Caller, Requires } from './access.js';
import type { Principal } from './principal.js';
import {
  type CreatedToken,
  createdToken,
  type Token,
  tokenPage,
  type TokenRequest,
  tokenRequest,
  type Viewer,
  viewer,
} from './tokens.schemas.js';
import { TokensService } from './tokens.service.js';

@ApiTags('Access')
@Controller('v1')
export class TokensController {
  constructor(private readonly service: TokensService) {}

  @Get('viewer')
  @Answers(viewer, 'Shows what the caller may do')
  getViewer(@Caller() caller: Principal): Viewer {
    return this.service.viewer(caller);
  }

  @Post('tokens')
  @Requires('ADMIN')
  @Answers(createdToken, 'Makes a token', 201)
  createToken(@Caller() caller: Principal, @Body({ schema: tokenRequest }) body: TokenRequest): Promise<CreatedToken> {
    return this.service.create(caller, body);
  }

  @Get('tokens')
  @Requires('ADMIN')
  @Answers(tokenPage, 'Lists tokens, oldest first')
  listTokens(@Caller() caller: Principal, @Query({ schema: pageQuery }) query: PageQuery): Promise<Page<Token>> {
    return restPage(query, (page) => this.service.list(caller, page));
  }

  @Delete('tokens/:id')
  @Requires('ADMIN')
  @Answers(null, 'Revokes a token')
  async revokeToken(@Caller() caller: Principal, @Param('id') id: string): Promise<void> {
    await this.service.revoke(caller, id);
  }
}
