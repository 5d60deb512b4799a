import { pipeline } from 'node:stream/promises';
import { Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { unpacked } from '../answers/unpacked.js';
import { Caller } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { Answers } from '../platform/http/decorators.js';
import { type Page, type PageQuery, pageQuery, restPage } from '../platform/paging.js';
import { type Job, job, jobAnswer, jobPage } from './jobs.schemas.js';
import { JobsService } from './jobs.service.js';

@ApiTags('Jobs')
@Controller('v1/jobs')
export class JobsController {
  constructor(private readonly service: JobsService) {}

  @Get()
  @Answers(jobPage, 'Lists jobs, newest first')
  listJobs(@Caller() caller: Principal, @Query({ schema: pageQuery }) query: PageQuery): Promise<Page<Job>> {
    return restPage(query, (page) => this.service.list(caller, page));
  }

  @Get(':id')
  @Answers(job, "Reads a job's state and progress")
  getJob(@Caller() caller: Principal, @Param('id') id: string): Promise<Job> {
    return this.service.get(caller, id);
  }

  @Get(':id/result')
  @Answers(jobAnswer, "Gives a job's answer, or its error, as the question's own route would")
  async getJobResult(@Caller() caller: Principal, @Param('id') id: string, @Res() response: Response): Promise<void> {
    const { load } = await this.service.answerOf(caller, id);
    await pipeline(unpacked(await load()), response.type('json'));
  }

  @Post(':id/cancel')
  @Answers(job, 'Cancels a job, unless it has ended')
  cancelJob(@Caller() caller: Principal, @Param('id') id: string): Promise<Job> {
    return this.service.cancel(caller, id);
  }
}
