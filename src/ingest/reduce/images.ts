import { withoutCredentials } from '../image-credentials.js';
import type { Reader } from './reading.js';
import { reference } from './scalars.js';
import { addSecret } from './secrets.js';

/** Credentials in an image's name are a secret field: not kept, though a change to them starts a rollout. */
export const imageName: Reader = (value, reading) => {
  if (typeof value !== 'string') return reference(value, reading);
  const name = withoutCredentials(value);
  if (name !== value) addSecret(JSON.stringify(value), reading);
  return reference(name, reading);
};
