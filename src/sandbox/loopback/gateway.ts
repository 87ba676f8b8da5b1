import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { GatewayCloseCodes, GatewayIntentBits, GatewayOpcodes, type GatewaySendPayload } from 'discord.js';
import { type WebSocket, WebSocketServer } from 'ws';
import { guildJson, userJson } from './json.ts';
import type { GatewayStep, Guild } from './model.ts';
import type { State } from './state.ts';

const HEARTBEAT = 41_250;
const REPLAYABLE_EVENTS = 500;

interface Session {
  id: string;
  shard: [id: number, count: number];
  intents: number;
  sequence: number;
  backlog: { sequence: number; frame: string }[];
  socket: WebSocket;
}

// Written out again on purpose: sharing the bot's own rule would hide a mistake in it.
const hears = ({ shard: [id, count] }: Session, guild: Guild | null): boolean =>
  count === 1 || (BigInt(guild?.id ?? 0) / 4_194_304n) % BigInt(count) === BigInt(id);

/** Connections that stay open, and carry nothing. */
const silenced = new WeakSet<WebSocket>();

function send(session: Session, t: string, d: object): void {
  session.sequence += 1;
  const frame = JSON.stringify({ op: GatewayOpcodes.Dispatch, t, s: session.sequence, d });
  if (session.backlog.push({ sequence: session.sequence, frame }) > REPLAYABLE_EVENTS)
    session.backlog.shift();
  if (session.socket.readyState === session.socket.OPEN && !silenced.has(session.socket))
    session.socket.send(frame);
}

const INVALID_SESSION = JSON.stringify({ op: GatewayOpcodes.InvalidSession, d: false });

type Alteration = (data: Record<string, unknown>) => void;

export function createGateway(server: Server, state: State, url: string) {
  const sockets = new WebSocketServer({ server });
  let sessions: Session[] = [];
  const lastLogins = new Map<number, number>();
  const alterations = new Map<string, Alteration>();

  /** Carries out the fault that a test has set for this step, and gives whether there was one. */
  function fails(socket: WebSocket, step: GatewayStep): boolean {
    const fault = state.gatewayFault?.(step);
    if (typeof fault === 'number') socket.close(fault);
    if (fault === 'reset') socket.terminate();
    if (fault === 'invalid-session') socket.send(INVALID_SESSION);
    return fault !== undefined;
  }

  function isTooSoon(shardId: number): boolean {
    const lane = shardId % state.maxConcurrency;
    const now = performance.now();
    if (now - (lastLogins.get(lane) ?? Number.NEGATIVE_INFINITY) < state.loginInterval) return true;
    lastLogins.set(lane, now);
    return false;
  }

  function altered(event: string, data: object): object {
    const alter = alterations.get(event);
    if (!alter) return data;
    alterations.delete(event);
    const copy = JSON.parse(JSON.stringify(data));
    alter(copy);
    return copy;
  }

  function identify(socket: WebSocket, token: string, intents: number, shard: Session['shard']): void {
    state.logins += 1;
    if (fails(socket, 'identify')) return;
    if (token !== state.token) socket.close(GatewayCloseCodes.AuthenticationFailed);
    else if (shard[0] >= shard[1]) socket.close(GatewayCloseCodes.InvalidShard);
    else if (intents & GatewayIntentBits.MessageContent && !state.mayReadChat) {
      socket.close(GatewayCloseCodes.DisallowedIntents);
    } else if (isTooSoon(shard[0])) socket.send(INVALID_SESSION);
    else greet({ id: randomUUID(), shard, intents, sequence: 0, backlog: [], socket });
  }

  function greet(session: Session): void {
    const isAbandoned = ({ socket, shard }: Session): boolean =>
      socket.readyState !== socket.OPEN && shard[0] === session.shard[0];
    sessions = [...sessions.filter((other) => !isAbandoned(other)), session];
    const guilds = state.guilds.filter((guild) => hears(session, guild));
    send(session, 'READY', {
      user: userJson(state.bot),
      application: { id: state.bot.id },
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: state.resumeUrl ?? url,
      shard: session.shard,
    });
    for (const guild of guilds) if (!guild.stuck) send(session, 'GUILD_CREATE', guildJson(guild, state.bot));
  }

  function resume(socket: WebSocket, token: string, id: string, lastSeen: number): void {
    if (fails(socket, 'resume')) return;
    const session = sessions.find((known) => known.id === id);
    if (token !== state.token) socket.close(GatewayCloseCodes.AuthenticationFailed);
    else if (!session) socket.send(INVALID_SESSION);
    else {
      session.socket = socket;
      for (const { sequence, frame } of session.backlog) if (sequence > lastSeen) socket.send(frame);
      send(session, 'RESUMED', {});
    }
  }

  sockets.on('connection', (socket) => {
    // A bot that is killed resets its connection, which is no fault of Discord's.
    socket.on('error', () => {});
    if (fails(socket, 'connect')) return;
    socket.on('message', (frame) => {
      if (silenced.has(socket)) return;
      const { op, d } = JSON.parse(frame.toString()) as GatewaySendPayload;
      if (op === GatewayOpcodes.Heartbeat) socket.send(JSON.stringify({ op: GatewayOpcodes.HeartbeatAck }));
      if (op === GatewayOpcodes.Identify) identify(socket, d.token, d.intents, d.shard ?? [0, 1]);
      if (op === GatewayOpcodes.Resume) resume(socket, d.token, d.session_id, d.seq);
    });
    socket.send(JSON.stringify({ op: GatewayOpcodes.Hello, d: { heartbeat_interval: HEARTBEAT } }));
  });

  return {
    /** Sends an event to the shard that hears of this server, if it asked for the intent. */
    dispatch(guild: Guild | null, event: string, data: object, intent = 0): void {
      const sent = altered(event, data);
      for (const session of sessions) {
        if (hears(session, guild) && (session.intents & intent) === intent) send(session, event, sent);
      }
    },
    /** Lets `alter` change the next event of this name in place, before it is sent. */
    alterNext(event: string, alter: Alteration): void {
      alterations.set(event, alter);
    },
    /** Sends any text at all down every connection. */
    sendFrame(frame: string): void {
      for (const socket of sockets.clients) socket.send(frame);
    },
    /** Ends every session, or one shard's, so that it must log in afresh and is told nothing that it missed. */
    invalidate(shardId?: number): void {
      const ended = sessions.filter(({ shard }) => shardId === undefined || shard[0] === shardId);
      sessions = sessions.filter((session) => !ended.includes(session));
      for (const { socket } of ended) socket.send(INVALID_SESSION);
    },
    /** Leaves every connection open, with nothing going either way, as a dead route would. */
    silence(): void {
      for (const socket of sockets.clients) silenced.add(socket);
    },
    intents: (): number[] => sessions.map(({ intents }) => intents),
    /** Closes every connection with a code, or with none cuts them as a network would. */
    drop(code?: number): void {
      for (const socket of sockets.clients) code ? socket.close(code) : socket.terminate();
    },
  };
}

export type Gateway = ReturnType<typeof createGateway>;
