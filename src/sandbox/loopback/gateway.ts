import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { GatewayCloseCodes, GatewayIntentBits, GatewayOpcodes, type GatewaySendPayload } from 'discord.js';
import { type WebSocket, WebSocketServer } from 'ws';
import { guildJson, userJson } from './json.ts';
import type { Guild } from './model.ts';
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

function send(session: Session, t: string, d: object): void {
  session.sequence += 1;
  const frame = JSON.stringify({ op: GatewayOpcodes.Dispatch, t, s: session.sequence, d });
  if (session.backlog.push({ sequence: session.sequence, frame }) > REPLAYABLE_EVENTS)
    session.backlog.shift();
  if (session.socket.readyState === session.socket.OPEN) session.socket.send(frame);
}

export function createGateway(server: Server, state: State, url: string) {
  const sockets = new WebSocketServer({ server });
  let sessions: Session[] = [];

  function identify(socket: WebSocket, token: string, intents: number, shard: Session['shard']): void {
    state.logins += 1;
    if (token !== state.token) socket.close(GatewayCloseCodes.AuthenticationFailed);
    else if (shard[0] >= shard[1]) socket.close(GatewayCloseCodes.InvalidShard);
    else if (intents & GatewayIntentBits.MessageContent && !state.mayReadChat) {
      socket.close(GatewayCloseCodes.DisallowedIntents);
    } else greet({ id: randomUUID(), shard, intents, sequence: 0, backlog: [], socket });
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
      resume_gateway_url: url,
      shard: session.shard,
    });
    for (const guild of guilds) send(session, 'GUILD_CREATE', guildJson(guild, state.bot));
  }

  function resume(socket: WebSocket, token: string, id: string, lastSeen: number): void {
    const session = sessions.find((known) => known.id === id);
    if (token !== state.token) socket.close(GatewayCloseCodes.AuthenticationFailed);
    else if (!session) socket.send(JSON.stringify({ op: GatewayOpcodes.InvalidSession, d: false }));
    else {
      session.socket = socket;
      for (const { sequence, frame } of session.backlog) if (sequence > lastSeen) socket.send(frame);
      send(session, 'RESUMED', {});
    }
  }

  sockets.on('connection', (socket) => {
    // A bot that is killed resets its connection, which is no fault of Discord's.
    socket.on('error', () => {});
    socket.on('message', (frame) => {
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
      for (const session of sessions) {
        if (hears(session, guild) && (session.intents & intent) === intent) send(session, event, data);
      }
    },
    intents: (): number[] => sessions.map(({ intents }) => intents),
    /** Closes every connection with a code, or with none cuts them as a network would. */
    drop(code?: number): void {
      for (const socket of sockets.clients) code ? socket.close(code) : socket.terminate();
    },
  };
}

export type Gateway = ReturnType<typeof createGateway>;
