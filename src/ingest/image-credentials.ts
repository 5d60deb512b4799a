import { isFields, type Fields } from './values.js';

const SCHEME = /^[a-z][a-z0-9+.-]*:\/\//i;
const DIGEST = /@(?:sha\d+:[^@/]*|[\w+.-]+:[0-9a-f]{32,})$/i;
const IMAGE_FIELD = /^images?$|Image$/;

/**
 * An image's name without a `user:password@` in front. A password may hold any character, so all goes up to the last
 * `@` that is not the digest's: `me:p@ss/word@registry.example/app@sha256:9f` is `registry.example/app@sha256:9f`.
 */
export function withoutCredentials(image: string): string {
  if (!image.includes('@')) return image;
  const end = image.replace(DIGEST, '').lastIndexOf('@');
  return end < 0 ? image : (SCHEME.exec(image)?.[0] ?? '') + image.slice(end + 1);
}

export function isImageField(key: string): boolean {
  return IMAGE_FIELD.test(key);
}

/** A quick look at JSON or YAML, which spares nearly all stored text the walk below. */
export function mayHoldCredentials(text: string): boolean {
  return /@(?!sha256:)/.test(text);
}

/** Strips, in place, the images in objects that release 0.1.0 reduced. Returns whether any had credentials. */
export function stripImageCredentials(root: unknown): boolean {
  const seen = new Set<Fields>();
  let hasChanged = false;

  function strip(value: unknown, namesImage: boolean): unknown {
    if (typeof value === 'string') {
      const kept = namesImage ? withoutCredentials(value) : value;
      hasChanged ||= kept !== value;
      return kept;
    }
    if (Array.isArray(value)) {
      for (const [index, element] of value.entries()) value[index] = strip(element, namesImage);
    } else if (isFields(value) && !seen.has(value)) {
      seen.add(value);
      // A Ceph image is a disk, and `disk@monday` is its snapshot.
      for (const key in value) if (key !== 'rbd') value[key] = strip(value[key], namesImage || isImageField(key));
    }
    return value;
  }

  strip(root, false);
  return hasChanged;
}
