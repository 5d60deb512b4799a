// Mirrors k8s.io/apimachinery/pkg/util/validation/validation.go and pkg/api/validation/path/name.go.

const DNS_LABEL = /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/;
const SUBDOMAIN = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/;
const LABEL_TEXT = /^[A-Za-z0-9](?:[\w.-]{0,61}[A-Za-z0-9])?$/;

/** What a namespace or a container may be called. */
export function isDnsLabel(name: string): boolean {
  return DNS_LABEL.test(name);
}

/** What a node, a pod and most other objects may be called. */
export function isSubdomain(name: string): boolean {
  return name.length <= 253 && SUBDOMAIN.test(name);
}

/** What a label's key may be. */
export function isQualifiedName(key: string): boolean {
  const slash = key.indexOf('/');
  return LABEL_TEXT.test(key.slice(slash + 1)) && (slash < 0 || isSubdomain(key.slice(0, slash)));
}

export function isLabelValue(value: string): boolean {
  return value === '' || LABEL_TEXT.test(value);
}

/** The least that the API server asks of any name. */
export function isPathSegment(name: string): boolean {
  return name !== '.' && name !== '..' && !/[/%]/.test(name);
}
