/** A reason not to start that the operator can mend, and so is shown without a stack. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}
