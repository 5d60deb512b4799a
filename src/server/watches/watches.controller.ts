import { Controller, Delete, Get, Param, Put, Query, Req } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { Requires } from '../auth/access.js';
import { ClusterParam } from '../clusters/cluster-param.js';
import { BodyReader } from '../platform/http/body.js';
import { Answers, DocumentsBody } from '../platform/http/decorators.js';
import { RequestedBy } from '../auth/requester.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { ReadsOwnBody } from '../platform/http/validation.js';
import { type Page, type PageQuery, pageQuery, restPage } from '../platform/paging.js';
import { fromQueryString, parseInput } from '../platform/schema/parse.js';
import { fieldsInBody } from '../questions/request-body.js';
import { type Watch, watch, watchName, watchPage, type WatchResult, watchResultPage } from './watches.schemas.js';
import { watchRequest } from './watched-questions.js';
import { WatchesService } from './watches.service.js';

const NameParam = (): ParameterDecorator => Param('name', { schema: watchName });

const PUT_SUMMARY = 'Creates or replaces a watch, and has it answered for the latest snapshot';

@ApiTags('Watches')
@Controller('v1/clusters/:cluster/watches')
export class WatchesController {
  constructor(
    private readonly service: WatchesService,
    private readonly bodies: BodyReader,
  ) {}

  @Get()
  @Answers(watchPage, "Lists a cluster's watches by name")
  listWatches(@ClusterParam() cluster: string, @Query({ schema: pageQuery }) query: PageQuery): Promise<Page<Watch>> {
    return restPage(query, (page) => this.service.list(cluster, page));
  }

  @Get(':name')
  @Answers(watch, 'Reads a watch, with its newest result')
  getWatch(@ClusterParam() cluster: string, @NameParam() name: string): Promise<Watch> {
    return this.service.get(cluster, name);
  }

  @Get(':name/results')
  @Answers(watchResultPage, "Lists a watch's results, newest snapshot first")
  listWatchResults(
    @ClusterParam() cluster: string,
    @NameParam() name: string,
    @Query({ schema: pageQuery }) query: PageQuery,
  ): Promise<Page<WatchResult>> {
    return restPage(query, (page) => this.service.results(cluster, name, page));
  }

  @Put(':name')
  @Requires('ADMIN')
  @ReadsOwnBody()
  @DocumentsBody(watchRequest)
  @ApiOperation({
    summary: PUT_SUMMARY,
    description: 'The body may also be a manifest by itself, with the other fields in the query string.',
  })
  @Answers(watch, PUT_SUMMARY)
  async putWatch(
    @ClusterParam() cluster: string,
    @NameParam() name: string,
    @Req() incoming: Request,
    @RequestedBy() requester: Requester,
  ): Promise<Watch> {
    const body = fieldsInBody(await this.bodies.text(incoming), true, (json) => this.bodies.parse(json));
    const request = parseInput(watchRequest, { ...fromQueryString(watchRequest, incoming.query), ...body });
    return this.service.put(cluster, name, request, requester);
  }

  @Delete(':name')
  @Requires('ADMIN')
  @Answers(null, 'Deletes a watch with its results')
  deleteWatch(@ClusterParam() cluster: string, @NameParam() name: string): Promise<void> {
    return this.service.delete(cluster, name);
  }
}
