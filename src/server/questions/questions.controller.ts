import { applyDecorators, Controller, Get, Post, Req, Res, type Type } from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Caller } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { ClusterParam } from '../clusters/cluster-param.js';
import { type QuestionContract, type QuestionName, QUESTIONS } from '../../engine/contract/catalog.js';
import { job } from '../jobs/jobs.schemas.js';
import { BodyReader } from '../platform/http/body.js';
import { Answers, DocumentsBody, DocumentsQuery } from '../platform/http/decorators.js';
import { RequestedBy } from '../auth/requester.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { ReadsOwnBody } from '../platform/http/validation.js';
import { fromQueryString, parseInput } from '../platform/schema/parse.js';
import { patienceIn } from './prefer.js';
import { QuestionsService } from './questions.service.js';
import { fieldsInBody } from './request-body.js';

const MANIFEST_BODY = 'The body may also be a manifest by itself, with the other fields in the query string.';
const PREFER = '`respond-async` asks for a job. With `, wait=5`, only if the answer takes more than 5 seconds.';
const ACCEPTED = {
  status: 202,
  description: 'Only with `Prefer`: the job, which `Location` links.',
  standardSchema: job,
};

function controllerFor(name: QuestionName, method: QuestionContract['method']): Type {
  const contract: QuestionContract = QUESTIONS[name];
  const takesManifest = 'manifest' in contract.request.shape;
  const route =
    method === 'GET'
      ? applyDecorators(Get(), DocumentsQuery(contract.request))
      : applyDecorators(Post(), ReadsOwnBody(), DocumentsBody(contract.request));
  const summary = contract.request.description?.replace(/\.$/, '') ?? name;

  @ApiTags('Questions')
  @Controller(`v1/clusters/:cluster/${contract.route}`)
  class QuestionController {
    constructor(
      private readonly questions: QuestionsService,
      private readonly bodies: BodyReader,
    ) {}

    @route
    @ApiOperation({
      summary,
      operationId: method === contract.method ? name : `${name}ByPost`,
      description: takesManifest && method === 'POST' ? MANIFEST_BODY : undefined,
    })
    @Answers(contract.answer, summary)
    @ApiHeader({ name: 'Prefer', required: false, description: PREFER })
    @ApiResponse(ACCEPTED)
    async ask(
      @ClusterParam() cluster: string,
      @Caller() caller: Principal,
      @RequestedBy() requester: Requester,
      @Req() incoming: Request,
      @Res() response: Response,
    ): Promise<void> {
      const text = method === 'POST' ? await this.bodies.text(incoming) : '';
      const body = fieldsInBody(text, takesManifest, (json) => this.bodies.parse(json));
      const request = parseInput(contract.request, { ...fromQueryString(contract.request, incoming.query), ...body });
      const asking = { caller, cluster, name, request, requester };
      const patience = patienceIn(incoming.header('Prefer'));
      const reply = await (patience === undefined
        ? this.questions.ask(asking)
        : this.questions.askOrStart(asking, patience));
      if (Buffer.isBuffer(reply)) response.type('json').send(reply);
      else response.status(202).location(`/v1/jobs/${reply.id}`).set('Preference-Applied', 'respond-async').json(reply);
    }
  }
  return QuestionController;
}

/** A question that is read with GET takes POST as well, since what-if changes soon outgrow a query string. */
export function controllersFor(name: QuestionName): Type[] {
  return [...new Set([QUESTIONS[name].method, 'POST'] as const)].map((method) => controllerFor(name, method));
}
