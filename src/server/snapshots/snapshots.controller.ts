import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { Controller, Delete, Get, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiHeader, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Requires } from '../auth/access.js';
import { ClusterParam } from '../clusters/cluster-param.js';
import { Answers } from '../platform/http/decorators.js';
import { RequestedBy } from '../auth/requester.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { ReadsOwnBody } from '../platform/http/validation.js';
import { type Page, type PageQuery, pageQuery, restPage } from '../platform/paging.js';
import { parseInput } from '../platform/schema/parse.js';
import {
  type DeleteQuery,
  deleteQuery,
  idempotencyKey,
  type ManifestKey,
  manifestKey,
  type Snapshot,
  snapshot,
  snapshotPage,
  type UploadQuery,
  uploadQuery,
} from './snapshots.schemas.js';
import { SnapshotsService } from './snapshots.service.js';
import { UploadsService } from './uploads.service.js';

const BINARY = { type: 'string', format: 'binary' };
const IDEMPOTENCY_KEY = 'Idempotency-Key';

@ApiTags('Snapshots')
@Controller('v1/clusters/:cluster/snapshots')
export class SnapshotsController {
  constructor(
    private readonly snapshots: SnapshotsService,
    private readonly uploads: UploadsService,
  ) {}

  @Post()
  @Requires('UPLOAD')
  @ReadsOwnBody()
  @ApiConsumes('application/octet-stream')
  @ApiBody({
    description:
      'What `kubectl get … -A -o json` or `-o yaml` printed, gzipped or not. Several files go in a multipart form.',
    schema: BINARY,
  })
  @ApiHeader({ name: IDEMPOTENCY_KEY, description: 'The same upload under the same key is stored once.' })
  @Answers(snapshot, 'Stores a snapshot, and creates its cluster if need be', 201)
  async uploadSnapshot(
    @ClusterParam() cluster: string,
    @Query({ schema: uploadQuery }) query: UploadQuery,
    @Req() body: Request,
    @Res({ passthrough: true }) response: Response,
    @RequestedBy() requester: Requester,
  ): Promise<Snapshot> {
    const key = parseInput(idempotencyKey, body.header(IDEMPOTENCY_KEY), IDEMPOTENCY_KEY);
    const contentType = body.header('Content-Type');
    const stored = await this.uploads.upload({ ...query, cluster, body, contentType, idempotencyKey: key, requester });
    response.location(`/v1/clusters/${cluster}/snapshots/${stored.id}`);
    return stored;
  }

  @Get()
  @Answers(snapshotPage, "Lists a cluster's snapshots, newest first")
  listSnapshots(
    @ClusterParam() cluster: string,
    @Query({ schema: pageQuery }) query: PageQuery,
  ): Promise<Page<Snapshot>> {
    return restPage(query, (page) => this.snapshots.list(cluster, page));
  }

  @Get(':id')
  @Answers(snapshot, 'Reads a snapshot, by its id or as `latest`')
  getSnapshot(@ClusterParam() cluster: string, @Param('id') id: string): Promise<Snapshot> {
    return this.snapshots.get(cluster, id);
  }

  @Get(':id/manifest-key')
  @Answers(manifestKey, "Gives what a client needs to strip a manifest's secrets before it asks")
  async getManifestKey(@ClusterParam() cluster: string, @Param('id') id: string): Promise<ManifestKey> {
    const { facts, salt, settings } = await this.snapshots.open(cluster, { snapshot: id });
    return { snapshot: facts.id, salt, workloadKinds: settings.workloadKinds ?? [] };
  }

  @Get(':id/export')
  @Requires('ADMIN')
  @ApiOperation({ summary: 'Exports a snapshot as a file that can be uploaded again' })
  @ApiOkResponse({ description: 'Gzipped JSON Lines.', content: { 'application/gzip': { schema: BINARY } } })
  async exportSnapshot(
    @ClusterParam() cluster: string,
    @Param('id') id: string,
    @Res() response: Response,
  ): Promise<void> {
    const exported = await this.snapshots.export(cluster, id);
    response.attachment(`${cluster}-${exported.id}.jsonl.gz`);
    // A failure breaks the connection off, so that part of an export is never taken for all of it.
    await pipeline(exported.lines, createGzip(), response);
  }

  @Delete(':id')
  @Requires('ADMIN')
  @Answers(null, 'Deletes a snapshot that no saved plan uses')
  deleteSnapshot(
    @ClusterParam() cluster: string,
    @Param('id') id: string,
    @Query({ schema: deleteQuery }) query: DeleteQuery,
  ): Promise<void> {
    return this.snapshots.delete(cluster, id, query);
  }
}
