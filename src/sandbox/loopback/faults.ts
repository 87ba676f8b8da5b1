import { ApiError } from './model.ts';

// What a test may throw or return from its interceptor, in place of an answer.

/** An error page from the proxy in front of Discord, which has no JSON and no code. */
export class HtmlError extends ApiError {
  constructor(status: number, retryAfter?: number) {
    super(status, 0, `<!DOCTYPE html><html><body><h1>Error ${status}</h1></body></html>`, retryAfter);
  }
}

/** A 429. With no seconds given, it has no Retry-After. */
export class RateLimited extends ApiError {
  readonly isGlobal: boolean;

  constructor(
    seconds?: number,
    { isGlobal = false, code = 0, message = 'You are being rate limited.' } = {},
  ) {
    super(429, code, message, seconds);
    this.isGlobal = isGlobal;
  }
}

/** A request that is never answered. */
export const hang = (): Promise<never> => new Promise(() => {});

export type GatewayStep = 'connect' | 'identify' | 'resume';

/** What the gateway does in place of a step: a number is a close code, and `reset` cuts the connection. */
export type GatewayFault = number | 'invalid-session' | 'reset' | 'silence';
