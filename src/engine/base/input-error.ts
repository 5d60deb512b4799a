import type { InputErrorCode } from './error-codes.js';

export interface InputProblem {
  readonly path: string;
  readonly message: string;
}

/** A fault in what the caller sent. Codes that end in `_NOT_FOUND` name something that the snapshot lacks. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly code: InputErrorCode,
    readonly errors: readonly InputProblem[],
  ) {
    super(errors.map(({ path, message }) => (path === '' ? message : `${path}: ${message}`)).join('; '));
  }

  static at(code: InputErrorCode, path: string, message: string): InputError {
    return new InputError(code, [{ path, message }]);
  }

  /** The same fault, for input that was a field of something larger. */
  under(parent: string): InputError {
    const errors = this.errors.map(({ path, message }) => ({
      path: path === '' ? parent : `${parent}.${path}`,
      message,
    }));
    return new InputError(this.code, errors);
  }
}
