import { Param } from '@nestjs/common';
import { clusterName } from '../platform/schema/cluster-name.js';

/** The validated `:cluster` of a route. */
export const ClusterParam = (): ParameterDecorator => Param('cluster', { schema: clusterName });
