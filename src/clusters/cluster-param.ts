import { Param } from '@nestjs/common';
import { clusterName } from './clusters.schemas.js';

/** The validated `:cluster` of a route. */
export const ClusterParam = (): ParameterDecorator => Param('cluster', { schema: clusterName });
