import { z } from 'zod';
import { clusterName } from '../platform/schema/cluster-name.js';
import { workloadTarget } from '../../engine/contract/common.js';
import {
  nodeFilter,
  nodeView,
  podFilter,
  podView,
  workloadFilter,
  workloadView,
} from '../../engine/contract/inventory.js';
import { questionFields } from '../../engine/contract/question.js';
import { connectionOf, pageArgs, pageOf, pageQuery } from '../platform/paging.js';

const { snapshot } = questionFields;

export const nodesQuery = nodeFilter.extend({ snapshot, ...pageQuery.shape });
export const podsQuery = podFilter.extend({ snapshot, ...pageQuery.shape });
export const workloadsQuery = workloadFilter.extend({ snapshot, ...pageQuery.shape });

export const nodesArgs = nodeFilter.extend(pageArgs.shape);
export const podsArgs = podFilter.extend(pageArgs.shape);
export const workloadsArgs = workloadFilter.extend(pageArgs.shape);
export const nodePodsArgs = podsArgs.omit({ node: true });
export const workloadPodsArgs = podsArgs.omit({ namespace: true });

export const nodeRowsArgs = z.strictObject({ cluster: clusterName, snapshot, ...nodeFilter.shape });
export const workloadRowsArgs = z.strictObject({ cluster: clusterName, snapshot, ...workloadFilter.shape });

export const nodeArgs = z.strictObject({ name: nodeView.shape.name });
export const podArgs = z.strictObject({ namespace: workloadTarget.shape.namespace, name: podView.shape.name });
export const workloadArgs = z.strictObject(workloadTarget.shape);

export const nodePage = pageOf(nodeView);
export const podPage = pageOf(podView);
export const workloadPage = pageOf(workloadView);

export const nodeConnection = connectionOf(nodeView);
export const podConnection = connectionOf(podView);
export const workloadConnection = connectionOf(workloadView);
