import type { IncomingMessage, OutgoingHttpHeaders, RequestListener } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Buckets } from './buckets.ts';
import { ApiError, BrokenPage, HtmlError, RateLimited, type Upload } from './model.ts';
import { nextLatency, type State } from './state.ts';

export const API_ROOT = '/api';
const VERSIONED_ROOT = `${API_ROOT}/v10`;
const NEEDS_NO_TOKEN = /^\/(interactions\/|webhooks\/|gateway$)/;
const INVALID_STATUSES = [401, 403, 429];

export interface Request {
  method: string;
  path: string;
  query: string;
  body: unknown;
  files: Upload[];
  /** For the server's audit log. */
  reason?: string;
  /** Filled in as it is handled. */
  answerHeaders: OutgoingHttpHeaders;
}

/** A handler is given the pattern's groups. Its result is the answer's JSON, or nothing for a 204. */
export type Route = [
  method: string,
  path: RegExp,
  handle: (request: Request, ...groups: string[]) => object | undefined,
];

/** Stands round every request, to watch it, delay it, or throw an `ApiError` in its place. */
export type Interceptor = (
  request: Request,
  proceed: () => object | undefined,
) => Promise<object | undefined>;

async function parseForm(bytes: Buffer, type: string): Promise<Pick<Request, 'body' | 'files'>> {
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const files: Upload[] = [];
  for (const part of form.values()) {
    if (typeof part !== 'string')
      files.push({ name: part.name, data: Buffer.from(await part.arrayBuffer()) });
  }
  return { body: JSON.parse(String(form.get('payload_json'))), files };
}

async function parse(incoming: IncomingMessage, bytes: Buffer): Promise<Request> {
  const [url = '', query = ''] = (incoming.url ?? '').split('?');
  const path = url.startsWith(VERSIONED_ROOT) ? decodeURIComponent(url.slice(VERSIONED_ROOT.length)) : '';
  const type = incoming.headers['content-type'] ?? '';
  const content = type.startsWith('multipart/')
    ? await parseForm(bytes, type)
    : { body: bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined, files: [] };
  const reason = incoming.headers['x-audit-log-reason']?.toString();
  return {
    method: incoming.method ?? '',
    path,
    query,
    reason: reason && decodeURIComponent(reason),
    answerHeaders: {},
    ...content,
  };
}

interface Answer {
  status: number;
  headers: OutgoingHttpHeaders;
  text?: string;
  broken?: BrokenPage;
}

function refusal(error: ApiError, headers: OutgoingHttpHeaders): Answer {
  const { status, code, message, retryAfter } = error;
  if (retryAfter) headers['retry-after'] ??= String(retryAfter);
  if (error instanceof HtmlError) {
    return {
      status,
      headers: { ...headers, 'content-type': 'text/html' },
      text: message,
      broken: error instanceof BrokenPage ? error : undefined,
    };
  }
  const global = error instanceof RateLimited ? error.isGlobal : undefined;
  if (status === 429) headers['x-ratelimit-scope'] = global ? 'global' : 'user';
  if (global) headers['x-ratelimit-global'] = 'true';
  return json(status, { code, message, retry_after: retryAfter, global }, headers);
}

function json(status: number, body: object, headers: OutgoingHttpHeaders): Answer {
  headers['content-type'] = 'application/json';
  return { status, headers, text: JSON.stringify(body) };
}

export function restListener(
  state: State,
  routes: Route[],
  buckets: Buckets,
  intercept?: Interceptor,
): RequestListener {
  function dispatch(request: Request, authorization?: string): object | undefined {
    for (const [method, pattern, handle] of routes) {
      const match = method === request.method && pattern.exec(request.path);
      if (!match) continue;
      if (!NEEDS_NO_TOKEN.test(request.path)) {
        if (authorization !== `Bot ${state.token}`) throw new ApiError(401, 0, '401: Unauthorized');
        buckets.spendGlobal(request);
      }
      return handle(request, ...match.slice(1).map((group) => group ?? ''));
    }
    throw new ApiError(404, 0, '404: Not Found');
  }

  async function answer(incoming: IncomingMessage, bytes: Buffer): Promise<Answer> {
    let headers: OutgoingHttpHeaders = {};
    try {
      const request = await parse(incoming, bytes);
      headers = request.answerHeaders;
      const proceed = () => dispatch(request, incoming.headers.authorization);
      const body = intercept ? await intercept(request, proceed) : proceed();
      return body ? json(200, body, headers) : { status: 204, headers };
    } catch (error) {
      const known =
        error instanceof ApiError ? error : new ApiError(400, 50035, `Invalid Form Body: ${error}`);
      if (known.status === 429) state.rateLimited += 1;
      if (INVALID_STATUSES.includes(known.status)) state.invalidRequests += 1;
      return refusal(known, headers);
    }
  }

  return (incoming, outgoing) => {
    const chunks: Buffer[] = [];
    incoming.on('data', (chunk: Buffer) => chunks.push(chunk));
    incoming.on('end', async () => {
      // Whole milliseconds, because Node keeps one list of timers for each length.
      const eachWay = Math.round(nextLatency(state) / 2);
      if (eachWay) await sleep(eachWay);
      const { status, headers, text, broken } = await answer(incoming, Buffer.concat(chunks));
      if (eachWay) await sleep(eachWay);
      outgoing.writeHead(status, headers);
      if (broken) outgoing.write('<html>', () => broken.stalls || setTimeout(() => outgoing.destroy(), 20));
      else outgoing.end(text);
    });
  };
}
