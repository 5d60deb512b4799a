import type { Container, ContainerPort } from '../../engine/kubernetes/index.js';
import { imageName } from './images.js';
import { withAutoscalerFlags } from './autoscaler-flags.js';
import { dnsLabel, texts } from './meta.js';
import type { Reader } from './reading.js';
import { repeated } from './repeated.js';
import { resources } from './resources.js';
import { count, flag, freeText, integer, integerIn, integerOrName, oneOf, quantity, text } from './scalars.js';
import { addSecret, digested, secret, secretsDigest } from './secrets.js';
import { anything, dropped, each, listOf, struct } from './structures.js';

const LAST_PORT = 65_535;
const secretTexts = secret(texts);
const profile = struct(each(text, 'type', 'localhostProfile'));

/** The fields that a pod's security context and a container's have in common. */
export const securityFields = {
  ...each(integer, 'runAsUser', 'runAsGroup'),
  ...each(profile, 'seccompProfile', 'appArmorProfile'),
  runAsNonRoot: flag,
  seLinuxOptions: struct(each(text, 'user', 'role', 'type', 'level')),
  windowsOptions: struct({
    ...each(text, 'gmsaCredentialSpecName', 'runAsUserName'),
    gmsaCredentialSpec: secret(text),
    hostProcess: flag,
  }),
};

export const securityContext = struct({
  ...securityFields,
  ...each(flag, 'privileged', 'readOnlyRootFilesystem', 'allowPrivilegeEscalation'),
  capabilities: struct(each(texts, 'add', 'drop')),
  procMount: text,
});

/** A query often carries a token, so it is a secret field. */
const httpPath: Reader = (value, reading) => {
  const target = text(value, reading);
  if (typeof target !== 'string' || !target.includes('?')) return target;
  const queryStart = target.indexOf('?');
  addSecret(JSON.stringify(target.slice(queryStart)), reading);
  return target.slice(0, queryStart) || '/';
};

const handlerFields = {
  exec: struct({ command: secretTexts }),
  httpGet: struct({ ...each(text, 'host', 'scheme'), path: httpPath, port: integerOrName, httpHeaders: secret() }),
  tcpSocket: struct({ host: text, port: integerOrName }),
};

const probe = struct({
  ...handlerFields,
  grpc: struct({ port: integer, service: text }),
  ...each(count, 'initialDelaySeconds', 'timeoutSeconds', 'periodSeconds', 'terminationGracePeriodSeconds'),
  ...each(count, 'successThreshold', 'failureThreshold'),
});

const hook = struct({ ...handlerFields, sleep: struct({ seconds: count }) });

const keyReference = struct({ ...each(text, 'name', 'key'), optional: flag });

const variable = struct({
  name: text,
  value: secret(freeText),
  valueFrom: struct({
    ...each(keyReference, 'configMapKeyRef', 'secretKeyRef'),
    fieldRef: struct(each(text, 'apiVersion', 'fieldPath')),
    resourceFieldRef: struct({ ...each(text, 'containerName', 'resource'), divisor: quantity }),
    fileKeyRef: struct({ ...each(text, 'volumeName', 'path', 'key'), optional: flag }),
  }),
});

export const port = struct<ContainerPort>(
  {
    ...each(text, 'name', 'hostIP'),
    containerPort: integerIn(1, LAST_PORT),
    hostPort: integerIn(0, LAST_PORT),
    protocol: oneOf('TCP', 'UDP', 'SCTP'),
  },
  { required: ['containerPort'] },
);

const volumeMount = struct({
  ...each(text, 'name', 'mountPath', 'subPath', 'subPathExpr', 'mountPropagation', 'recursiveReadOnly'),
  readOnly: flag,
});

const plainContainer = digested(
  'container',
  struct<Container>(
    {
      name: dnsLabel,
      image: imageName,
      imagePullPolicy: oneOf('Always', 'IfNotPresent', 'Never'),
      resources: repeated(resources),
      resizePolicy: listOf(struct(each(text, 'resourceName', 'restartPolicy'))),
      ports: repeated(listOf(port)),
      restartPolicy: oneOf('Always', 'OnFailure', 'Never'),
      restartPolicyRules: listOf(struct({ action: text, exitCodes: anything() })),
      ...each(secretTexts, 'command', 'args'),
      env: repeated(listOf(variable)),
      envFrom: listOf(struct({ prefix: text, ...each(keyReference, 'configMapRef', 'secretRef') })),
      volumeMounts: listOf(volumeMount),
      volumeDevices: listOf(struct(each(text, 'name', 'devicePath'))),
      livenessProbe: repeated(probe),
      readinessProbe: repeated(probe),
      startupProbe: repeated(probe),
      lifecycle: struct({ ...each(hook, 'postStart', 'preStop'), stopSignal: text }),
      securityContext: repeated(securityContext),
      ...each(text, 'workingDir', 'terminationMessagePath', 'terminationMessagePolicy', 'targetContainerName'),
      ...each(flag, 'stdin', 'stdinOnce', 'tty'),
      secretsDigest,
      autoscalerFlags: dropped,
    },
    {
      required: ['name'],
      check({ image }, reading) {
        if (image === undefined) reading.refuse('This field is required', 'image');
      },
    },
  ),
);

export const container = withAutoscalerFlags(plainContainer);
