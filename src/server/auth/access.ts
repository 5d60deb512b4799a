import {
  applyDecorators,
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  SetMetadata,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiSecurity } from '@nestjs/swagger';
import { requestOf } from '../platform/http/request.js';
import type { Role } from '../platform/schema/grant.js';
import { Authenticator, principalOf } from './authenticator.js';
import type { Principal } from './principal.js';

const ACCESS = Symbol('Access');
const GRAPHQL_ARGUMENTS = 1;

/** The role that a route, query or mutation needs; READ where none is named. */
export const Requires = (role: Role): MethodDecorator & ClassDecorator => SetMetadata(ACCESS, role);

/** Needs no token. Only for what shows nothing of any cluster. */
export const Public = (): MethodDecorator & ClassDecorator =>
  applyDecorators(SetMetadata(ACCESS, 'PUBLIC'), ApiSecurity({}));

const reflector = new Reflector();

function accessOf(context: ExecutionContext): Role | 'PUBLIC' {
  const targets = [context.getHandler(), context.getClass()];
  return reflector.getAllAndOverride<Role | 'PUBLIC' | undefined>(ACCESS, targets) ?? 'READ';
}

/** The caller, held to the clusters on which it may do what is asked. Throws if it may not. */
function admit(context: ExecutionContext): Principal {
  const [request, access] = [requestOf(context), accessOf(context)];
  const principal = principalOf(request).actingAs(access === 'PUBLIC' ? 'READ' : access);
  const { cluster } =
    context.getType() === 'http' ? request.params : context.getArgByIndex<{ cluster?: unknown }>(GRAPHQL_ARGUMENTS);
  return typeof cluster === 'string' ? principal.actingOn(cluster) : principal;
}

/** The request's Principal. It sees only the clusters on which it has the role that the handler `@Requires`. */
export const Caller = createParamDecorator((_: unknown, context: ExecutionContext): Principal => admit(context));

/**
 * Checks the role, and the cluster wherever a path parameter or an argument is called `cluster`.
 * Whatever finds clusters in another way must ask its `@Caller()`.
 */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(private readonly authenticator: Authenticator) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    if (accessOf(context) === 'PUBLIC') return true;
    await this.authenticator.authenticate(requestOf(context));
    admit(context);
    return true;
  }
}
