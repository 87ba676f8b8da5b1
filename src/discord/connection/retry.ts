import { setTimeout as sleep } from 'node:timers/promises';
import type { OperatorError } from '../../errors.ts';
import { backOff } from '../../pacing.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';
import { explainRequest, RateLimited } from './errors.ts';
import type { Lifecycle } from './lifecycle.ts';

const BRIEF_TRIES = 3;
const BRIEF_WAIT = 5 * SECOND;

export const gapAfter = (failures: number): number => backOff(failures, SECOND / 2, MINUTE);

interface RetryOptions extends Partial<Pick<Lifecycle, 'signal' | 'onWarning'>> {
  givesUp?(fault: OperatorError, failures: number): boolean;
}

/** Tries again while the cause may pass, less and less often, and never sooner than Discord asks. */
export async function retrying<Result>(
  work: () => Promise<Result>,
  { signal, onWarning, givesUp }: RetryOptions,
): Promise<Result> {
  for (let failures = 1; ; failures++) {
    try {
      return await work();
    } catch (error) {
      signal?.throwIfAborted();
      const fault = explainRequest(error);
      if (!fault.retryable || givesUp?.(fault, failures)) throw fault;
      onWarning?.(fault);
      const asked = fault instanceof RateLimited ? fault.wait : 0;
      await sleep(Math.max(asked, gapAfter(failures)), undefined, { signal });
    }
  }
}

export const isPastBriefPatience = (fault: OperatorError, failures: number): boolean =>
  failures >= BRIEF_TRIES || (fault instanceof RateLimited && fault.wait > BRIEF_WAIT);

/** For a person who is waiting at a terminal. */
export const retryingBriefly = <Result>(work: () => Promise<Result>): Promise<Result> =>
  retrying(work, { givesUp: isPastBriefPatience });
