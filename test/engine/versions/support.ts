import { warningCodes } from '../../support/engine.js';

/** These clusters list no Namespace object. */
export const codesOf = (answer: Parameters<typeof warningCodes>[0]) =>
  warningCodes(answer).filter((code) => code !== 'NAMESPACE_MISSING');
