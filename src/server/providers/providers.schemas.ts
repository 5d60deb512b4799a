import { z } from 'zod';
import { clusterName } from '../platform/schema/cluster-name.js';
import { instanceType, instanceTypeFilter, maxPodsRequest, providerName } from '../../engine/contract/providers.js';
import { connectionOf, pageArgs, pageOf, pageQuery } from '../platform/paging.js';

const cluster = clusterName.optional().describe("Uses this cluster's settings: its network, types and prices.");
const provider = providerName.describe('The provider.');

/** A provider as a path spells it. */
export const providerSegment = z
  .enum(providerName.options.map((name) => name.toLowerCase()))
  .transform((segment) => providerName.parse(segment.toUpperCase()))
  .describe('The provider.');

export const maxPodsQuery = z.strictObject({ ...maxPodsRequest.shape, cluster });
export type MaxPodsQuery = z.output<typeof maxPodsQuery>;
export const maxPodsArgs = z.strictObject({ provider, ...maxPodsQuery.shape });
export type MaxPodsArgs = z.output<typeof maxPodsArgs>;

const typeSelection = z.strictObject({ ...instanceTypeFilter.shape, cluster });
export type TypeSelection = z.output<typeof typeSelection>;
export const instanceTypesQuery = typeSelection.extend(pageQuery.shape);
export type InstanceTypesQuery = z.output<typeof instanceTypesQuery>;
export const instanceTypesArgs = z.strictObject({ provider, ...typeSelection.shape, ...pageArgs.shape });
export type InstanceTypesArgs = z.output<typeof instanceTypesArgs>;

export const instanceTypePage = pageOf(instanceType);
export const instanceTypeConnection = connectionOf(instanceType);
