import type { IncomingMessage, RequestListener } from 'node:http';
import { ApiError, type Upload } from './model.ts';
import type { State } from './state.ts';

export const API_ROOT = '/api';
const VERSIONED_ROOT = `${API_ROOT}/v10`;
const NEEDS_NO_TOKEN = /^\/(interactions|webhooks)\//;

export interface Request {
  method: string;
  path: string;
  query: string;
  body: unknown;
  files: Upload[];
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
  return { method: incoming.method ?? '', path, query, ...content };
}

export function restListener(state: State, routes: Route[], intercept: Interceptor): RequestListener {
  function dispatch(request: Request, authorization?: string): object | undefined {
    for (const [method, pattern, handle] of routes) {
      const match = method === request.method && pattern.exec(request.path);
      if (!match) continue;
      if (!NEEDS_NO_TOKEN.test(request.path) && authorization !== `Bot ${state.token}`) {
        throw new ApiError(401, 0, '401: Unauthorized');
      }
      return handle(request, ...match.slice(1).map((group) => group ?? ''));
    }
    throw new ApiError(404, 0, '404: Not Found');
  }

  return (incoming, outgoing) => {
    const chunks: Buffer[] = [];
    const json = (status: number, body: object, headers?: object): void => {
      outgoing
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(body));
    };
    incoming.on('data', (chunk: Buffer) => chunks.push(chunk));
    incoming.on('end', async () => {
      try {
        const request = await parse(incoming, Buffer.concat(chunks));
        const answer = await intercept(request, () => dispatch(request, incoming.headers.authorization));
        if (answer) json(200, answer);
        else outgoing.writeHead(204).end();
      } catch (error) {
        const { status, code, message, retryAfter } =
          error instanceof ApiError ? error : new ApiError(400, 50035, `Invalid Form Body: ${error}`);
        json(
          status,
          { code, message, retry_after: retryAfter },
          retryAfter ? { 'retry-after': retryAfter } : {},
        );
      }
    });
  };
}
