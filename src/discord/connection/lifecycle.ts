import { setMaxListeners } from 'node:events';
import type { OperatorError } from '../../errors.ts';
import type { Log } from '../log.ts';

/** What every part of the connection shares. */
export interface Lifecycle {
  /** Aborted when the bot stops. */
  signal: AbortSignal;
  /** Something is in the way, and the bot is waiting for it to pass. */
  onWarning(fault: OperatorError): void;
  /** Something is in the way until the operator mends it. */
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
    /** Follows the start, but rejects at once on a fault or a stop. Nobody need be waiting for it. */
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
