import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Result } from '../discord/interactions/answer.ts';
import type { ShedReason } from '../discord/interactions/shedding.ts';
import { codeOf, Fault } from '../fault.ts';

const PROBE_TIME = 2000;

export interface Vitals {
  isConnected(): boolean;
  isShedding(): boolean;
  probeDatabase(): Promise<void>;
}

export interface Health {
  observe(name: string, result: Result, seconds: number): void;
  countShed(reason: ShedReason): void;
  close(): void;
}

/** Serves `/healthz` and `/metrics`. */
export async function serveHealth(
  { host, port }: { host: string; port: number },
  vitals: Vitals,
): Promise<Health> {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const registers = [registry];
  const up = new Gauge({
    name: 'guess_bot_up',
    help: '1 while the part works',
    labelNames: ['part'],
    registers,
  });
  const handled = new Histogram({
    name: 'guess_bot_interaction_seconds',
    help: 'From receiving an interaction to having answered it',
    labelNames: ['name', 'result'],
    buckets: [0.025, 0.1, 0.25, 0.5, 1, 2, 3, 10],
    registers,
  });

  const shed = new Counter({
    name: 'guess_bot_shed_total',
    help: 'Commands that were dropped unplayed, since they could not be answered in time',
    labelNames: ['reason'],
    registers,
  });

  async function check(): Promise<Record<'gateway' | 'database', boolean>> {
    const probe = vitals.probeDatabase().then(
      () => true,
      () => false,
    );
    const parts = {
      database: await Promise.race([probe, sleep(PROBE_TIME, false)]),
      gateway: vitals.isConnected(),
    };
    for (const [part, works] of Object.entries(parts)) up.set({ part }, Number(works));
    return parts;
  }

  const server = createServer(async (request, response) => {
    const path = request.url?.split('?')[0];
    if (path !== '/healthz' && path !== '/metrics') return response.writeHead(404).end();
    const parts = await check();
    if (path === '/metrics')
      return response.writeHead(200, { 'content-type': registry.contentType }).end(await registry.metrics());
    const status = parts.gateway && parts.database ? 200 : 503;
    // Shedding is shown but is no failure, since a restart would only make an overload worse.
    const body = JSON.stringify({ ...parts, shedding: vitals.isShedding() || undefined });
    return response.writeHead(status, { 'content-type': 'application/json' }).end(body);
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new Fault(
      `Cannot listen on ${host}:${port} (${codeOf(error)}): choose another HEALTH_PORT or HEALTH_HOST.`,
    );
  });
  return {
    observe: (name, result, seconds) => handled.observe({ name, result }, seconds),
    countShed: (reason) => shed.inc({ reason }),
    close: () => server.close().closeAllConnections(),
  };
}
