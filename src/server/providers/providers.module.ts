import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { ProvidersController } from './providers.controller.js';
import { ProvidersResolver } from './providers.resolver.js';
import { ProvidersService } from './providers.service.js';

@Module({
  imports: [ClustersModule],
  controllers: [ProvidersController],
  providers: [ProvidersResolver, ProvidersService],
})
export class ProvidersModule {}
