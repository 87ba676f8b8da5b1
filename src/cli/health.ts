import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Result } from '../discord/interactions/answer.ts';
import type { ShedReason } from '../discord/interactions/inbox.ts';
import { codeOf, OperatorError, succeeds } from '../errors.ts';
import { shareWhileRunning } from '../pacing.ts';
import type { Settings } from './settings.ts';

const PROBE_TIME = 2000;

interface HealthSources {
  isConnected(): boolean;
  isShedding(): boolean;
  probeDatabase(): Promise<void>;
  countServers(): number;
  /** In milliseconds, or null if there is no backup. */
  backupAge(): Promise<number | null>;
}

export const cannotListen = ({ host, port }: { host: string; port: number }, error: unknown): OperatorError =>
  new OperatorError(
    `Cannot listen on ${host}:${port} (${codeOf(error)}): choose another HEALTH_PORT or HEALTH_HOST.`,
  );

/** Serves `/healthz` and `/metrics` on HEALTH_PORT, and `/healthz` alone on PORT, which the world may reach. */
export async function serveHealth(
  { health, hostPort }: Pick<Settings, 'health' | 'hostPort'>,
  vitals: HealthSources,
) {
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

  new Gauge({
    name: 'guess_bot_servers',
    help: 'The servers that this process is in',
    registers,
    collect() {
      this.set(vitals.countServers());
    },
  });
  new Gauge({
    name: 'guess_bot_backup_age_seconds',
    help: 'The age of the newest backup in BACKUP_DIR, which is +Inf while there is none',
    registers,
    async collect() {
      this.set(((await vitals.backupAge().catch(() => null)) ?? Number.POSITIVE_INFINITY) / 1000);
    },
  });

  // Requests share the running probe, so that a flood of them cannot crowd out the moves.
  const probe = shareWhileRunning(() => succeeds(vitals.probeDatabase()));
  async function check(): Promise<Record<'gateway' | 'database', boolean>> {
    const parts = {
      database: await Promise.race([probe(), sleep(PROBE_TIME, false)]),
      gateway: vitals.isConnected(),
    };
    for (const [part, works] of Object.entries(parts)) up.set({ part }, Number(works));
    return parts;
  }

  const servers: Server[] = [];
  async function listen(paths: string[], address: { host?: string; port: number }): Promise<void> {
    const server = createServer(async (request, response) => {
      const path = request.url?.split('?')[0] ?? '';
      if (!paths.includes(path)) return response.writeHead(404).end();
      const parts = await check();
      if (path === '/metrics')
        return response
          .writeHead(200, { 'content-type': registry.contentType })
          .end(await registry.metrics());
      const status = parts.gateway && parts.database ? 200 : 503;
      // Shedding is shown but is no failure, since a restart would only make an overload worse.
      const body = JSON.stringify({ ...parts, shedding: vitals.isShedding() || undefined });
      return response.writeHead(status, { 'content-type': 'application/json' }).end(body);
    });
    await once(server.listen(address), 'listening');
    servers.push(server);
  }

  if (health) {
    await listen(['/healthz', '/metrics'], health).catch((error: unknown) => {
      throw cannotListen(health, error);
    });
  }
  if (hostPort) {
    await listen(['/healthz'], { port: hostPort }).then(
      () => console.log(`PORT is set, so /healthz is served on port ${hostPort}.`),
      (error: unknown) =>
        console.error(`Cannot listen on PORT ${hostPort} (${codeOf(error)}), so the bot runs without it.`),
    );
  }
  return {
    observe: (name: string, result: Result, seconds: number) => handled.observe({ name, result }, seconds),
    countShed: (reason: ShedReason) => shed.inc({ reason }),
    close() {
      for (const server of servers) server.close().closeAllConnections();
    },
  };
}
export type Health = Awaited<ReturnType<typeof serveHealth>>;
