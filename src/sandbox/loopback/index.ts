import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { applicationRoutes } from './application-routes.ts';
import { createBuckets } from './buckets.ts';
import { createGateway } from './gateway.ts';
import { interactionRoutes } from './interaction-routes.ts';
import { createPeople } from './people.ts';
import { API_ROOT, type Interceptor, restListener } from './rest.ts';
import { serverRoutes } from './server-routes.ts';
import { createServers } from './servers.ts';
import { createState, type Figures, figuresFor } from './state.ts';

const HOST = '127.0.0.1';
/** A burst of replies opens a connection for each. */
const WAITING_CONNECTIONS = 4096;

export interface LoopbackOptions {
  now?(): number;
  intercept?: Interceptor;
  /** As slow and as strict as Discord, but for any figures given. Its limits need a clock that runs. */
  realistic?: boolean | Partial<Figures>;
}

/** A stand-in for Discord's gateway and REST API, which the real, unmodified discord.js client logs in to. */
export async function startLoopback({ now = Date.now, intercept, realistic = false }: LoopbackOptions = {}) {
  const server = createServer({ keepAliveTimeout: 60_000 }).listen(0, HOST, WAITING_CONNECTIONS);
  await once(server, 'listening');
  const address = `${HOST}:${(server.address() as AddressInfo).port}`;
  const state = createState(now, figuresFor(realistic));
  const buckets = createBuckets(state);
  const gateway = createGateway(server, state, `ws://${address}`);
  const routes = [
    ...interactionRoutes(state),
    ...serverRoutes(state, buckets),
    ...applicationRoutes(state, `ws://${address}`),
  ];
  server.on('request', restListener(state, routes, buckets, intercept));
  return {
    apiUrl: `http://${address}${API_ROOT}`,
    state,
    gateway,
    ...createServers(state, gateway),
    ...createPeople(state, gateway),
    async close(): Promise<void> {
      gateway.drop();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

export type Loopback = Awaited<ReturnType<typeof startLoopback>>;
