/** A fault for the operator. Its message is one plain sentence that says what to do, and holds no secret. */
export class OperatorError extends Error {
  /** Whether starting again, with nothing changed, might work. */
  readonly retryable: boolean;

  constructor(message: string, { retryable = false } = {}) {
    super(message);
    this.name = 'OperatorError';
    this.retryable = retryable;
  }
}

/** A fault that may pass by itself. */
export class TemporaryError extends OperatorError {
  override readonly retryable = true;
}

/** EX_CONFIG of sysexits.h, by which a supervisor can tell that a restart will not help. */
export const EXIT_CONFIG = 78;

/** The database answers, but guess-bot has never run on it. */
export class EmptyDatabase extends OperatorError {}

/** The bot asked for Message Content, and the portal's switch for it is off. */
export class IntentIsOff extends OperatorError {}

/** The SQLite file as a whole cannot be read. */
export class DamagedDatabase extends OperatorError {}

/** The SQLite file that the bot has open is no longer at its path. */
export class DeletedDatabase extends Error {}

/** One record cannot be read, though the rest may be sound. */
export class DamagedRecord extends OperatorError {}

/** For a `catch` that goes on without a damaged record. It rethrows anything else. */
export function ignoreDamage(error: unknown): undefined {
  if (!(error instanceof DamagedRecord)) throw error;
}

/** The database gave no answer to a commit, which may or may not have gone through. */
export class UnconfirmedCommit extends Error {}

/** The `code` of a system or driver error, such as `EACCES` or `SQLITE_BUSY`. */
export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message || codeOf(error) : String(error);

export const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(() => true).catch(() => false);
