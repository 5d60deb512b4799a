import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, Response } from 'express';
import { AppModule } from './app.module.js';
import { Authenticator } from './auth/authenticator.js';
import { localOnly } from './auth/local-only.js';
import { ServiceMetrics } from './metrics/service-metrics.js';
import { explorer } from './platform/graphql/explorer.js';
import { BodyReader } from './platform/http/body.js';
import { serveOpenApi } from './platform/http/openapi.js';
import { nestLogger, requestLogger } from './platform/logger.js';
import type { Resources } from './platform/platform.module.js';

function securityHeaders(_request: Request, response: Response, next: NextFunction): void {
  response.set({ 'X-Content-Type-Options': 'nosniff', 'X-Frame-Options': 'DENY', 'Referrer-Policy': 'same-origin' });
  next();
}

/** Builds the application. It touches the database only when asked something, and listens only when told to. */
export async function createApp(resources: Resources): Promise<NestExpressApplication> {
  const app = await NestFactory.create<NestExpressApplication>(AppModule.using(resources), {
    bodyParser: false,
    abortOnError: false,
    logger: nestLogger(resources.logger),
  });
  // An ETag would hash every answer, and none is ever cached.
  app.disable('x-powered-by').disable('etag');
  app.use(requestLogger(resources.logger), app.get(ServiceMetrics).timeRequest, securityHeaders);
  if (resources.config.isOpen) app.use(localOnly);
  serveOpenApi(app);

  // Guards run only for resolvers, by when Apollo has read, parsed and validated the query.
  const [authenticator, bodies] = [app.get(Authenticator), app.get(BodyReader)];
  app.use('/graphql', explorer, async (request: Request, _response: Response, next: NextFunction) => {
    await authenticator.authenticate(request);
    if (request.method === 'POST') request.body = await bodies.json(request);
    next();
  });
  return app.init();
}
