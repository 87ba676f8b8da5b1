import { setTimeout as sleep } from 'node:timers/promises';
import { DefaultUserAgent, type REST, type RouteLike } from 'discord.js';
import { type Dispatcher, getGlobalDispatcher, util } from 'undici';
import { SECOND } from '../../rules/time.ts';

const HEADERS = ['content-type', 'application/json', 'user-agent', DefaultUserAgent];
const TOO_MANY_REQUESTS = 429;

interface Attempt {
  /** 0 if no answer came. */
  status: number;
  retryAfter: number;
  text: string;
}

function attempt(agent: Dispatcher, url: URL, body: object, timeout: number): Promise<Attempt> {
  const answer = { status: 0, retryAfter: 0, text: '' };
  const request = { origin: url.origin, path: url.pathname, headers: HEADERS, body: JSON.stringify(body) };
  return new Promise((resolve) => {
    agent.dispatch(
      { ...request, method: 'POST', headersTimeout: timeout, bodyTimeout: timeout },
      {
        onConnect: () => {},
        onHeaders(status, headers) {
          answer.status = status;
          if (status === TOO_MANY_REQUESTS)
            answer.retryAfter = Number(util.parseHeaders(headers)['retry-after'] ?? 1);
          return true;
        },
        onData(chunk) {
          answer.text += chunk;
          return true;
        },
        onComplete: () => resolve(answer),
        onError: () => resolve({ ...answer, status: 0 }),
      },
    );
  });
}

/**
 * Sends a first response, the one request that every move makes. It needs no token and has no rate limit
 * to track, so the first try skips the library's request queue, which costs a fifth of a guess.
 * Whatever is worth a second try is handed to the library.
 */
export async function postCallback(rest: REST, route: RouteLike, body: object): Promise<void> {
  const { api, version, timeout } = rest.options;
  const url = new URL(`${api}/v${version}${route}`);
  const { status, retryAfter, text } = await attempt(rest.agent ?? getGlobalDispatcher(), url, body, timeout);
  if (status >= 200 && status < 300) return;
  if (status >= 400 && status < 500 && status !== TOO_MANY_REQUESTS) {
    const code = /"code":\s*(\d+)/.exec(text)?.[1];
    throw Object.assign(new Error(`Discord refused a reply with status ${status}.`), { code });
  }
  await sleep(retryAfter * SECOND);
  await rest.post(route, { body, auth: false });
}
