import { setMaxListeners } from 'node:events';
import type { OperatorError } from '../../errors.ts';
import type { Log } from '../log.ts';

/** What every part of the connection shares. */
export interface Lifecycle {
  /** Aborted when the bot stops. */
  signal: AbortSignal;
  /** Reports a temporary problem that the bot is waiting out. */
  onWarning(fault: OperatorError): void;
  /** Reports a problem that only the operator can fix. */
  onFault(fault: OperatorError): void;
}

export function createLifecycle(
  owner: Pick<Lifecycle, 'onFault'> & Partial<Pick<Lifecycle, 'onWarning'>> & { log: Log },
) {
  const stopping = new AbortController();
  // Every shard may be waiting on it at once.
  setMaxListeners(0, stopping.signal);
  let failStart = (_error: Error): void => {};
  return {
    signal: stopping.signal,
    onWarning(fault: OperatorError): void {
      owner.log.warn(fault.message);
      owner.onWarning?.(fault);
    },
    onFault(fault: OperatorError): void {
      failStart(fault);
      owner.onFault(fault);
    },
    /** Settles as `start` does, but rejects at once on a fault or a stop. It is safe to leave unawaited. */
    unlessEnded<Result>(start: Promise<Result>): Promise<Result> {
      const outcome = new Promise<Result>((resolve, reject) => {
        failStart = reject;
        start.then(resolve, reject);
      });
      outcome.catch(() => {});
      return outcome;
    },
    end(): void {
      failStart(new Error('The bot was stopped before it was ready.'));
      stopping.abort();
    },
  };
}
