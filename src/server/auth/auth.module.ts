import { type MiddlewareConsumer, Module, type NestModule } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { json } from 'express';
import { AccessGuard } from './access.js';
import { Authenticator } from './authenticator.js';
import { SsoController } from './sso.controller.js';
import { SessionsRepository } from './sso/sessions.repository.js';
import { SsoService } from './sso/sso.service.js';
import { TokensController } from './tokens.controller.js';
import { TokensRepository } from './tokens.repository.js';
import { TokensResolver } from './tokens.resolver.js';
import { TokensService } from './tokens.service.js';

@Module({
  controllers: [SsoController, TokensController],
  providers: [
    Authenticator,
    SessionsRepository,
    SsoService,
    TokensRepository,
    TokensResolver,
    TokensService,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
})
export class AuthModule implements NestModule {
  configure(consumer: MiddlewareConsumer): void {
    // Anyone may begin to sign in, so these bodies have a far lower limit than a known caller's.
    consumer.apply(json({ limit: '16kb' })).forRoutes(SsoController);
  }
}
