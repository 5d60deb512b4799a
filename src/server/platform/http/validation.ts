import {
  type ArgumentMetadata,
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  type PipeTransform,
  SetMetadata,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Observable } from 'rxjs';
import { z } from 'zod';
import { fromQueryString, parseInput } from '../schema/parse.js';
import { BodyReader } from './body.js';
import { requestOf } from './request.js';

const READS_OWN_BODY = Symbol('ReadsOwnBody');

/** For a route whose body is not, or not always, JSON. */
export const ReadsOwnBody = (): MethodDecorator => SetMetadata(READS_OWN_BODY, true);

/** Reads a route's JSON body. As an interceptor it runs after the guards, so a stranger's body is never buffered. */
@Injectable()
export class JsonBodyInterceptor implements NestInterceptor {
  constructor(
    private readonly reflector: Reflector,
    private readonly bodies: BodyReader,
  ) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = requestOf(context);
    const hasBody = context.getType() === 'http' && ['POST', 'PUT', 'PATCH'].includes(request.method);
    if (hasBody && !this.reflector.get<boolean>(READS_OWN_BODY, context.getHandler())) {
      request.body = await this.bodies.json(request);
    }
    return next.handle();
  }
}

/** Validates every `@Body`, `@Query` and `@Param` that has a `schema`. */
@Injectable()
export class SchemaPipe implements PipeTransform {
  transform(value: unknown, { schema, type, data }: ArgumentMetadata): unknown {
    if (!(schema instanceof z.ZodType)) return value;
    return parseInput(schema, type === 'query' && data === undefined ? fromQueryString(schema, value) : value, data);
  }
}
