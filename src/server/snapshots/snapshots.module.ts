import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { HeadsRepository } from './heads.repository.js';
import { Preloader } from './preloader.js';
import { SnapshotRunner } from './snapshot-runner.js';
import { SnapshotsController } from './snapshots.controller.js';
import { SnapshotsRepository } from './snapshots.repository.js';
import { ClusterSnapshotsResolver, SnapshotsResolver } from './snapshots.resolver.js';
import { SnapshotsService } from './snapshots.service.js';
import { UploadsService } from './uploads.service.js';

@Module({
  imports: [ClustersModule],
  controllers: [SnapshotsController],
  providers: [
    ClusterSnapshotsResolver,
    HeadsRepository,
    Preloader,
    SnapshotRunner,
    SnapshotsRepository,
    SnapshotsResolver,
    SnapshotsService,
    UploadsService,
  ],
  exports: [SnapshotRunner, SnapshotsService, UploadsService],
})
export class SnapshotsModule {}
