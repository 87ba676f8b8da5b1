import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { WebSocketServer } from 'ws';
import type { Posted } from '../loopback/model.ts';
import type { Sandbox } from '../sandbox.ts';
import { createTab } from './tab.ts';

const HOST = '127.0.0.1';
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
};
const HEADERS = {
  'content-security-policy': "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/** Serves the page that is built in `folder`, to this machine alone. Returns its address. */
export async function servePage(sandbox: Sandbox, folder: string, port: number) {
  const { events, messages } = sandbox.discord.state;
  const assets = new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(join(folder, name))]));
  const tabs = new Set<ReturnType<typeof createTab>>();

  /** Another site may point a name of its own at this address, or open a socket to it from a page of its own. */
  function isOwn({ headers: { host, origin = `http://${host}` }, socket }: IncomingMessage): boolean {
    return (
      [HOST, 'localhost'].some((name) => host === `${name}:${socket.localPort}`) &&
      origin === `http://${host}`
    );
  }

  const server = createServer((request, response) => {
    const [asked = ''] = (request.url ?? '').split('?');
    const path = asked === '/' ? '/index.html' : asked;
    const [, id = '', name] = /^\/files\/(\d+)\/(.+)$/.exec(path) ?? [];
    const body = assets.get(path) ?? messages.get(id)?.files.find((file) => file.name === name)?.data;
    if (!isOwn(request) || !body) response.writeHead(isOwn(request) ? 404 : 403).end();
    else
      response
        .writeHead(200, { ...HEADERS, 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' })
        .end(body);
  });
  await once(server.listen(port, HOST), 'listening');

  function showScenes(): void {
    for (const tab of tabs) tab.showScene();
  }
  for (const event of ['posted', 'edited', 'said', 'reacted', 'pinned'] as const) {
    events.on(event, (message: Posted) => {
      for (const tab of tabs) tab.show(message);
    });
  }
  events.on('granted', showScenes).on('revoked', showScenes);

  const sockets = new WebSocketServer({
    server,
    maxPayload: 2 ** 16,
    verifyClient: ({ req }: { req: IncomingMessage }) => isOwn(req),
  });
  sockets.on('connection', (socket) => {
    const tab = createTab(sandbox, (update) => socket.send(JSON.stringify(update)), showScenes);
    tabs.add(tab);
    socket.on('message', (request) => tab.answer(String(request)).catch(() => socket.close()));
    socket.on('close', () => tabs.delete(tab)).on('error', () => {});
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
