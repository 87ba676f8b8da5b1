import { setTimeout as sleep } from 'node:timers/promises';
import {
  DefaultRestOptions,
  DefaultUserAgent,
  DiscordAPIError,
  HTTPError,
  type RawFile,
  RESTJSONErrorCodes,
} from 'discord.js';
import { FormData, Pool } from 'undici';
import { codeOf } from '../../errors.ts';
import { backOff } from '../../pacing.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';

/** Unbounded, a burst opens a connection for each reply, and the last of them miss their three seconds. */
export const REPLY_CONNECTIONS = 320;
/** A new connection costs a reply two more round trips, so one is kept open by asking for something this often. */
const KEEP_WARM_GAP = 4 * MINUTE;
const FIRST_RETRY_GAP = 100;
/** Discord's three seconds limit when a reply is sent. Its answer may take longer, and says which message it made. */
const LONGEST_ANSWER = 8 * SECOND;
const HEADERS = { 'user-agent': DefaultUserAgent };
const JSON_HEADERS = { ...HEADERS, 'content-type': 'application/json' };

export interface ReplyRequest {
  method: 'POST' | 'PATCH';
  route: string;
  body: object;
  files?: RawFile[];
}

function contentOf({ body, files }: ReplyRequest) {
  if (!files) return { headers: JSON_HEADERS, body: JSON.stringify(body) };
  const form = new FormData();
  form.append('payload_json', JSON.stringify(body));
  for (const [index, { name, data }] of files.entries())
    form.append(`files[${index}]`, new Blob([data as Buffer]), name);
  return { headers: HEADERS, body: form };
}

/** The one way that replies go out. They need no token and have no limit to track, so they skip discord.js's queue. */
export function openReplies(apiUrl: string = DefaultRestOptions.api) {
  const { origin, pathname: root } = new URL(`${apiUrl}/v${DefaultRestOptions.version}`);
  const pool = new Pool(origin, { connections: REPLY_CONNECTIONS, keepAliveTimeout: KEEP_WARM_GAP + MINUTE });
  const patience = { headersTimeout: LONGEST_ANSWER, bodyTimeout: LONGEST_ANSWER };
  const canReachDiscord = (): Promise<boolean> =>
    pool.request({ method: 'GET', path: `${root}/gateway`, headers: HEADERS, ...patience }).then(
      ({ statusCode, body }) => body.dump().then(() => statusCode < 500 && statusCode !== 429),
      () => false,
    );
  const keepWarm = setInterval(canReachDiscord, KEEP_WARM_GAP).unref();
  let typicalTime = 200;

  async function attempt(request: ReplyRequest): Promise<unknown> {
    const { method, route } = request;
    const { statusCode, headers, body } = await pool.request({
      method,
      path: root + route,
      ...patience,
      ...contentOf(request),
    });
    if (statusCode === 204) return undefined;
    const answer = (await body.json().catch(() => null)) as { code: number; message: string } | null;
    if (statusCode < 300) return answer;
    const error = answer
      ? new DiscordAPIError(answer, answer.code, statusCode, method, '', {})
      : new HTTPError(statusCode, "An error page came in place of Discord's answer.", method, '', {});
    throw Object.assign(error, { retryAfter: Number(headers['retry-after']) * SECOND || undefined });
  }

  async function sendUntil(request: ReplyRequest, deadline: number): Promise<unknown> {
    for (let tries = 1; ; tries++) {
      try {
        return await attempt(request);
      } catch (error) {
        // An earlier try got through after all.
        if (tries > 1 && codeOf(error) === `${RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged}`)
          return undefined;
        const { status = 0, retryAfter = 0 } = error as { status?: number; retryAfter?: number };
        const wait = Math.max(backOff(tries, FIRST_RETRY_GAP, MINUTE), retryAfter);
        const isFinal = error instanceof DiscordAPIError && status < 500 && status !== 429;
        if (isFinal || pool.destroyed || performance.now() + wait >= deadline) throw error;
        await sleep(wait);
      }
    }
  }

  return {
    /** Tries again while that may help, and stops at the deadline, which is a time of `performance.now()`. */
    async send(request: ReplyRequest, deadline: number): Promise<unknown> {
      const began = performance.now();
      try {
        return await sendUntil(request, deadline);
      } finally {
        typicalTime += (performance.now() - began - typicalTime) / 20;
      }
    },
    canReachDiscord,
    /** How long replies have lately taken, in milliseconds. */
    typicalTime: (): number => typicalTime,
    close(): Promise<void> {
      clearInterval(keepWarm);
      return pool.destroy();
    },
  };
}

export type Replies = ReturnType<typeof openReplies>;
