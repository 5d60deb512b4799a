import {
  applyDecorators,
  type ArgumentsHost,
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  SetMetadata,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiSecurity } from '@nestjs/swagger';
import { requestOf } from '../platform/http/request.js';
import { Authenticator, principalOf } from './authenticator.js';
import type { Principal, Role } from './principal.js';

const ACCESS = Symbol('Access');
const GRAPHQL_ARGUMENTS = 1;

/** The role that a route, query or mutation needs; READ where none is named. */
export const Requires = (role: Role): MethodDecorator & ClassDecorator => SetMetadata(ACCESS, role);

/** Needs no token. Only for what shows nothing of any cluster. */
export const Public = (): MethodDecorator & ClassDecorator =>
  applyDecorators(SetMetadata(ACCESS, 'PUBLIC'), ApiSecurity({}));

/** The request's Principal. */
export const Caller = createParamDecorator((_: unknown, host: ArgumentsHost): Principal =>
  principalOf(requestOf(host)),
);

/**
 * Checks the role, and the cluster wherever a path parameter or an argument is called `cluster`.
 * Whatever finds clusters in another way must ask its `@Caller()`.
 */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly authenticator: Authenticator,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const targets = [context.getHandler(), context.getClass()];
    const access = this.reflector.getAllAndOverride<Role | 'PUBLIC' | undefined>(ACCESS, targets) ?? 'READ';
    if (access === 'PUBLIC') return true;
    const request = requestOf(context);
    const principal = await this.authenticator.authenticate(request);
    principal.requireRole(access);
    const { cluster } =
      context.getType() === 'http' ? request.params : context.getArgByIndex<{ cluster?: unknown }>(GRAPHQL_ARGUMENTS);
    if (typeof cluster === 'string') principal.requireCluster(cluster);
    return true;
  }
}
