import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { Request, Response } from 'express';
import { GraphQLError } from 'graphql';
import { z } from 'zod';
import { requestOf } from './request.js';
import type { Refusal } from '../errors/api-error.js';
import { report } from '../errors/report.js';

/** How long a refused client may go on sending. Closing at once would reset the connection before it reads why. */
const LINGER_MS = 5000;

const inputProblem = z
  .object({
    path: z.string().describe('The field, object or line; empty for the request as a whole.'),
    message: z.string().describe('What is wrong there.'),
  })
  .meta({ id: 'InputProblem', description: 'One fault in a request.' });

export const problem = z
  .object({
    type: z.string().describe('Always about:blank; `code` tells problems apart.'),
    title: z.string().describe("The HTTP status's name."),
    status: z.int().describe('The HTTP status.'),
    code: z.string().describe('A stable code, such as SNAPSHOT_NOT_FOUND.'),
    detail: z.string().describe('What went wrong.'),
    errors: z.array(inputProblem).describe('The faults in the input, each with its place.'),
    requestId: z.string().describe("The request's id in the server's log."),
  })
  .meta({ id: 'Problem', description: 'An error, as RFC 9457 lays it out.' });

function idOf(request: Request): string {
  return typeof request.id === 'string' ? request.id : '';
}

export function toGraphqlError({ status, code, message, errors = [] }: Refusal, request: Request): GraphQLError {
  return new GraphQLError(message, { extensions: { code, status, errors, requestId: idOf(request) } });
}

function toProblem({ status, code, message, errors = [] }: Refusal, request: Request): z.output<typeof problem> {
  const title = STATUS_CODES[status] ?? 'Error';
  return { type: 'about:blank', title, status, code, detail: message, errors: [...errors], requestId: idOf(request) };
}

/** Sends the answer at once, but ends it only when the client has stopped sending. */
function sendEarly(request: Request, response: Response, type: string, body: object): void {
  const bytes = Buffer.from(JSON.stringify(body));
  response.type(type).setHeader('Content-Length', bytes.length).write(bytes);
  if (request.complete) {
    response.end();
    return;
  }
  const linger = setTimeout(() => request.socket.destroy(), LINGER_MS).unref();
  response.once('close', () => clearTimeout(linger));
  request.once('end', () => response.end()).resume();
}

/** Answers a failed HTTP request. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    // Apollo reports a resolver's error beside the data of the other fields.
    if (host.getType() !== 'http') throw error;
    const request = requestOf(host);
    const response = host.switchToHttp().getResponse<Response>();
    const refusal = report(error, request.log);
    if (response.headersSent) {
      response.destroy();
      return;
    }
    response.status(refusal.status).removeHeader('Content-Disposition');
    if (refusal.status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
    if (refusal.retryAfterSeconds !== undefined) response.setHeader('Retry-After', refusal.retryAfterSeconds);
    const isGraphql = /^\/graphql\b/.test(request.originalUrl);
    if (isGraphql) sendEarly(request, response, 'application/json', { errors: [toGraphqlError(refusal, request)] });
    else sendEarly(request, response, 'application/problem+json', toProblem(refusal, request));
  }
}
