import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { LoggerService } from '@nestjs/common';
import { type Level, type Logger, pino, stdTimeFunctions } from 'pino';
import { type HttpLogger, pinoHttp } from 'pino-http';
import type { Config } from './config.js';

export type { Logger };

/** The injection token of the process's logger. Within a request, `request.log` adds the request's id. */
export const LOGGER = Symbol('Logger');

const PROBES = new Set(['/livez', '/readyz']);

/** An error's other properties can hold a query's parameters or a connection's password. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const cause = error.cause instanceof Error ? describeError(error.cause) : undefined;
  return { type: error.name, message: error.message, stack: error.stack, cause };
}

export function createLogger(config: Config): Logger {
  return pino({
    level: config.logLevel,
    base: undefined,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
  });
}

function requestId(request: IncomingMessage, response: ServerResponse): string {
  const given = request.headers['x-request-id'];
  const id = typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID();
  response.setHeader('X-Request-Id', id);
  return id;
}

/** Logs a line for each request. Headers, query strings and bodies stay out, since each can hold a secret. */
export function requestLogger(logger: Logger): HttpLogger {
  const summary = (request: IncomingMessage, response: ServerResponse, milliseconds: unknown): object => ({
    method: request.method,
    path: pathOf(request),
    status: response.headersSent ? response.statusCode : null,
    milliseconds,
  });
  return pinoHttp({
    logger,
    genReqId: requestId,
    quietReqLogger: true,
    quietResLogger: true,
    wrapSerializers: false,
    // Even a quiet logger serialises the request, with its socket and all that this leads to.
    serializers: { err: describeError, req: () => undefined },
    customAttributeKeys: { reqId: 'requestId' },
    customLogLevel: (request, response): Level => {
      if (response.statusCode >= 500) return 'warn';
      return PROBES.has(pathOf(request)) ? 'debug' : 'info';
    },
    customSuccessObject: (request, response, line: { responseTime: number }) =>
      summary(request, response, line.responseTime),
    customErrorObject: (request, response, _error, line: { responseTime: number }) =>
      summary(request, response, line.responseTime),
  });
}

function pathOf(request: IncomingMessage & { originalUrl?: string }): string {
  return (request.originalUrl ?? request.url ?? '').replace(/\?.*/s, '');
}

/** Nest's start-up chatter goes to the debug level. */
export function nestLogger(logger: Logger): LoggerService {
  return {
    log: (message: unknown) => logger.debug(String(message)),
    warn: (message: unknown) => logger.warn(String(message)),
    error: (message: unknown) => logger.error({ err: message }, 'framework error'),
  };
}
