// resource.k8s.io, from v1alpha3 to v1. A driver's own `config`, and the `data` that it reports, are never kept.
import type { DeviceRequest, ResourceClaimSpec } from '../../engine/kubernetes/index.js';
import { isFields } from '../values.js';
import { dnsLabel, kubeObject, subdomain, texts } from './meta.js';
import type { Reader } from './reading.js';
import { count, flag, freeText, integer, integerIn, oneOf, quantity, text, timestamp } from './scalars.js';
import { nodeSelector } from './selectors.js';
import { dropped, each, listOf, mapOf, some, struct } from './structures.js';

const MOST_REQUESTS = 32;
const MOST_SUBREQUESTS = 8;

const selectors = listOf(
  struct({ cel: struct({ expression: text }, { required: ['expression'] }) }, { required: ['cel'] }),
);

export const deviceClass = kubeObject({
  spec: struct({ selectors, extendedResourceName: text, ...each(dropped, 'config', 'suitableNodes') }),
});

const reach = { nodeName: text, nodeSelector, allNodes: flag };
const counters = mapOf(struct({ value: quantity }));
const requestPolicy = struct({
  default: quantity,
  validValues: listOf(quantity),
  validRange: struct(each(quantity, 'min', 'max', 'step')),
});
const described = struct({ value: quantity, requestPolicy });
const capacity: Reader = (value, reading) => (isFields(value) ? described : quantity)(value, reading);
/** Any int64, of which JSON has kept as many digits as it can. */
const attributeNumber: Reader = (value, reading) => (Number.isInteger(value) ? value : integer(value, reading));

const deviceFields = {
  ...reach,
  attributes: mapOf(struct({ int: attributeNumber, bool: flag, ...each(freeText, 'string', 'version') })),
  capacity: mapOf(capacity),
  consumesCounters: listOf(struct({ counterSet: text, counters }, { required: ['counterSet'] })),
  taints: listOf(struct({ ...each(text, 'key', 'value', 'effect'), timeAdded: timestamp })),
  ...each(flag, 'allowMultipleAllocations', 'bindsToNode'),
  ...each(texts, 'bindingConditions', 'bindingFailureConditions'),
};

export const resourceSlice = kubeObject({
  spec: struct({
    ...reach,
    driver: text,
    pool: struct({ name: text, generation: attributeNumber, resourceSliceCount: count }, { required: ['name'] }),
    perDeviceNodeSelection: flag,
    devices: listOf(struct({ name: text, basic: struct(deviceFields), ...deviceFields }, { required: ['name'] })),
    sharedCounters: listOf(struct({ name: text, counters }, { required: ['name'] })),
  }),
});

const exactFields = {
  deviceClassName: subdomain,
  selectors,
  allocationMode: oneOf('ExactCount', 'All'),
  count: integerIn(0),
  tolerations: listOf(struct({ ...each(text, 'key', 'operator', 'value', 'effect'), tolerationSeconds: integer })),
  capacity: struct({ requests: mapOf(quantity) }),
};

const request = struct<DeviceRequest>(
  {
    name: dnsLabel,
    ...exactFields,
    adminAccess: flag,
    exactly: struct({ ...exactFields, adminAccess: flag }, { required: ['deviceClassName'] }),
    firstAvailable: listOf(struct({ name: dnsLabel, ...exactFields }, { required: ['name', 'deviceClassName'] })),
  },
  {
    required: ['name'],
    check({ exactly, deviceClassName, firstAvailable }, reading) {
      if (Boolean(exactly ?? deviceClassName) === Boolean(firstAvailable?.length))
        reading.refuse('A request needs exactly one of "exactly" and "firstAvailable"');
      if ((firstAvailable?.length ?? 0) > MOST_SUBREQUESTS)
        reading.refuse(`At most ${MOST_SUBREQUESTS} subrequests are allowed`, 'firstAvailable');
    },
  },
);

const constraint = struct({ requests: texts, ...each(text, 'matchAttribute', 'distinctAttribute') });

const claimSpec = struct({
  devices: struct<NonNullable<ResourceClaimSpec['devices']>>(
    { requests: listOf(request), constraints: listOf(constraint), config: dropped },
    {
      check({ requests = [] }, reading) {
        if (requests.length > MOST_REQUESTS)
          reading.refuse(`At most ${MOST_REQUESTS} requests are allowed`, 'requests');
      },
    },
  ),
  controller: dropped,
});

const result = some(
  {
    ...each(text, 'request', 'driver', 'pool', 'device', 'shareID'),
    adminAccess: flag,
    consumedCapacity: mapOf(quantity),
  },
  'driver',
  'pool',
  'device',
);

export const resourceClaim = kubeObject({
  spec: claimSpec,
  status: some({
    allocation: some({ devices: some({ results: listOf(result) }), nodeSelector }),
    reservedFor: listOf(some(each(text, 'resource', 'name', 'uid'))),
  }),
});

export const resourceClaimTemplate = kubeObject({ spec: struct({ metadata: dropped, spec: claimSpec }) });
