import { setTimeout as sleep } from 'node:timers/promises';
import {
  DefaultRestOptions,
  DefaultUserAgent,
  DiscordAPIError,
  HTTPError,
  type RawFile,
  RESTJSONErrorCodes,
} from 'discord.js';
import { type Dispatcher, FormData, Pool, util } from 'undici';
import { codeOf } from '../../errors.ts';
import { backOff } from '../../pacing.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';

/** The pool's size. With no limit, a burst opens a connection per reply, and the last miss their three seconds. */
export const REPLY_CONNECTIONS = 320;
/** How often a request keeps a connection open, since a new one costs a reply two more round trips. */
const KEEP_WARM_GAP = 4 * MINUTE;
const FIRST_RETRY_GAP = 100;
/** The timeout for Discord's response, which names the new message. The three seconds apply only to sending. */
const LONGEST_ANSWER = 8 * SECOND;
const HEADERS = { 'user-agent': DefaultUserAgent };
const JSON_HEADERS = { ...HEADERS, 'content-type': 'application/json' };

interface ReplyRequest {
  method: 'POST' | 'PATCH';
  route: string;
  body: object;
  files?: RawFile[];
  /** Set where a second copy would be a second message, so that it is sent again only if it is known not to have arrived. */
  isOnce?: boolean;
}

const NOT_SENT = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

function contentOf({ body, files }: ReplyRequest) {
  if (!files) return { headers: JSON_HEADERS, body: Buffer.from(JSON.stringify(body)) };
  const form = new FormData();
  form.append('payload_json', JSON.stringify(body));
  for (const [index, { name, data }] of files.entries())
    form.append(`files[${index}]`, new Blob([data as Buffer]), name);
  return { headers: HEADERS, body: form };
}

interface Received {
  status: number;
  headers: Buffer[];
  chunks: Buffer[];
}

/** Sends one request. `pool.request` would make a stream of every response, though nearly all are empty. */
function exchange(pool: Pool, options: Dispatcher.DispatchOptions): Promise<Received> {
  return new Promise((resolve, reject) => {
    const received: Received = { status: 0, headers: [], chunks: [] };
    pool.dispatch(options, {
      onConnect() {},
      onHeaders(status, headers) {
        received.status = status;
        received.headers = headers;
        return true;
      },
      onData: (chunk) => received.chunks.push(chunk) > 0,
      onComplete: () => resolve(received),
      // An answer that is cut short has still said whether the reply arrived.
      onError: (error) => (received.status >= 200 ? resolve(received) : reject(error)),
    });
  });
}

function jsonIn({ chunks }: Received): { code: number; message: string } | null {
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return null;
  }
}

/** Sends all interaction replies. They need no bot token and have no limit to track, so skip discord.js's queue. */
export function openReplies(apiUrl: string = DefaultRestOptions.api) {
  const { origin, pathname: root } = new URL(`${apiUrl}/v${DefaultRestOptions.version}`);
  const pool = new Pool(origin, {
    connections: REPLY_CONNECTIONS,
    keepAliveTimeout: KEEP_WARM_GAP + MINUTE,
    headersTimeout: LONGEST_ANSWER,
    bodyTimeout: LONGEST_ANSWER,
  });
  const canReachDiscord = (): Promise<boolean> =>
    exchange(pool, { method: 'GET', path: `${root}/gateway`, headers: HEADERS }).then(
      ({ status }) => status < 500,
      () => false,
    );
  const keepWarm = setInterval(canReachDiscord, KEEP_WARM_GAP).unref();
  let typicalTime = 200;

  async function attempt(request: ReplyRequest): Promise<unknown> {
    const { method, route } = request;
    const { headers, body } = contentOf(request);
    const received = await exchange(pool, { method, path: root + route, headers, body });
    const { status } = received;
    if (status === 204) return undefined;
    const answer = jsonIn(received);
    if (status < 300) return answer;
    const error = answer
      ? new DiscordAPIError(answer, answer.code, status, method, '', {})
      : new HTTPError(status, "An error page came in place of Discord's answer.", method, '', {});
    const retryAfter = Number(util.parseHeaders(received.headers)['retry-after']) * SECOND;
    throw Object.assign(error, { retryAfter: retryAfter || undefined });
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
        const firstGap = status === 429 && !retryAfter ? SECOND : FIRST_RETRY_GAP;
        const wait = Math.max(backOff(tries, firstGap, MINUTE), retryAfter);
        const mayHaveArrived = status !== 429 && status !== 503 && !NOT_SENT.includes(codeOf(error));
        const isFinal = error instanceof DiscordAPIError && status < 500 && status !== 429;
        const isTooLate = pool.destroyed || performance.now() + wait >= deadline;
        if (isFinal || (request.isOnce && mayHaveArrived) || isTooLate) throw error;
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
