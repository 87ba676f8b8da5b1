import type { OutgoingHttpHeaders } from 'node:http';
import { SECOND } from '../../rules/time.ts';
import { RateLimited } from './model.ts';
import type { Limit, State } from './state.ts';

interface Request {
  answerHeaders: OutgoingHttpHeaders;
}

interface Window {
  used: number;
  endsAt: number;
}

/** Discord's rate limits. A bucket fills from its first request, and is emptied all at once. */
export function createBuckets(state: State) {
  const windows = new Map<string, Window>();

  function count(key: string, { requests, per }: Limit) {
    const now = state.now();
    let window = windows.get(key);
    if (!window || now >= window.endsAt) {
      window = { used: 0, endsAt: now + per };
      windows.set(key, window);
    }
    window.used += 1;
    return { left: requests - window.used, endsAt: window.endsAt, seconds: (window.endsAt - now) / SECOND };
  }

  /** Counts a request against a limit that shows in no header until it is passed. */
  function spendHidden(
    request: Request,
    key: string,
    limit: Limit | null,
    refusal: ConstructorParameters<typeof RateLimited>[1],
  ): void {
    if (!limit) return;
    const { left, seconds } = count(key, limit);
    if (left >= 0) return;
    request.answerHeaders['retry-after'] = String(Math.ceil(seconds));
    throw new RateLimited(seconds, refusal);
  }

  return {
    spend({ answerHeaders }: Request, bucket: string, channelId: string, limit: Limit | null): void {
      if (!limit) return;
      const { left, endsAt, seconds } = count(`${bucket} ${channelId}`, limit);
      if (state.limitHeaders) {
        answerHeaders['x-ratelimit-bucket'] = bucket;
        answerHeaders['x-ratelimit-limit'] = limit.requests;
        answerHeaders['x-ratelimit-remaining'] = Math.max(left, 0);
        answerHeaders['x-ratelimit-reset'] = (endsAt / SECOND).toFixed(3);
        answerHeaders['x-ratelimit-reset-after'] = seconds.toFixed(3);
        if (left < 0) answerHeaders['retry-after'] = String(Math.ceil(seconds));
      }
      if (left < 0) throw new RateLimited(seconds);
    },

    spendGlobal: (request: Request): void =>
      spendHidden(request, 'global', state.globalLimit, { isGlobal: true }),

    spendOldEdit: (request: Request, channelId: string): void =>
      spendHidden(request, `old edits ${channelId}`, state.oldEditLimit, {
        code: 30046,
        message: 'Maximum number of edits to messages older than 1 hour reached.',
      }),
  };
}

export type Buckets = ReturnType<typeof createBuckets>;
