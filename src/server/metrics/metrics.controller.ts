import { Controller, Get, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Registry } from 'prom-client';
import { Caller } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { clusterMetrics } from './cluster-metrics.js';
import { MetricsRepository } from './metrics.repository.js';
import { ServiceMetrics } from './service-metrics.js';

@ApiTags('Metrics')
@Controller('metrics')
export class MetricsController {
  constructor(
    private readonly repository: MetricsRepository,
    private readonly service: ServiceMetrics,
  ) {}

  @Get()
  @ApiOperation({ summary: "Exports the caller's clusters to Prometheus" })
  @ApiOkResponse({
    description: "Prometheus's text format.",
    content: { 'text/plain': { schema: { type: 'string' } } },
  })
  async getMetrics(@Caller() { clusters }: Principal, @Res() response: Response): Promise<void> {
    const ofClusters = clusterMetrics(await this.repository.figuresOf(clusters), new Date());
    // The service's own figures show the traffic of every cluster.
    const registry = clusters === null ? Registry.merge([ofClusters, this.service.registry]) : ofClusters;
    const text = await registry.metrics();
    response.type(registry.contentType).send(text);
  }
}
