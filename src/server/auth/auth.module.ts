import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AccessGuard } from './access.js';
import { Authenticator } from './authenticator.js';
import { TokensController } from './tokens.controller.js';
import { TokensRepository } from './tokens.repository.js';
import { TokensResolver } from './tokens.resolver.js';
import { TokensService } from './tokens.service.js';

@Module({
  controllers: [TokensController],
  providers: [
    Authenticator,
    TokensRepository,
    TokensResolver,
    TokensService,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
})
export class AuthModule {}
