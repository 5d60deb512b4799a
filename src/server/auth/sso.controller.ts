import { Body, Controller, Delete, Get, Header, HttpCode, Post, Query, Req } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request } from 'express';
import { z } from 'zod';
import { ReadsOwnBody } from '../platform/http/validation.js';
import { Public } from './access.js';
import { bearerOf } from './secret.js';
import type { SignInStart } from './sso/identity-provider.js';
import { SsoService } from './sso/sso.service.js';

const pageUrl = z.url({ protocol: /^https?$/ });
const beginning = z.strictObject({ redirectUri: pageUrl, prompt: z.literal('login').optional() });
const callback = z.strictObject({ callbackUrl: pageUrl, verifier: z.string().min(1) });

/**
 * How the console signs in; no part of the API. The page keeps the verifier while the browser is at the provider,
 * so any replica can finish what another began, and no cookie is needed that another site could ride on.
 */
@ApiExcludeController()
@Public()
@Controller('sso')
export class SsoController {
  constructor(private readonly sso: SsoService) {}

  @Get('status')
  status(): { enabled: boolean } {
    return { enabled: this.sso.isEnabled };
  }

  @Get('authorization')
  @Header('Cache-Control', 'no-store')
  begin(@Query({ schema: beginning }) query: z.output<typeof beginning>): Promise<SignInStart> {
    return this.sso.beginSignIn(query);
  }

  @Post('session')
  @Header('Cache-Control', 'no-store')
  @ReadsOwnBody()
  async finish(
    @Req() request: Request,
    @Body({ schema: callback }) { callbackUrl, verifier }: z.output<typeof callback>,
  ): Promise<{ secret: string }> {
    const { secret, principal } = await this.sso.finishSignIn(callbackUrl, verifier);
    request.log.info({ user: principal.name, caller: principal.id }, 'signed in');
    return { secret };
  }

  @Delete('session')
  @HttpCode(204)
  signOut(@Req() request: Request): Promise<void> {
    return this.sso.signOut(bearerOf(request));
  }
}
