import { DamagedRecord, ignoreDamage } from '../errors.ts';
import type { FormatName } from '../rules/options.ts';
import type { Refusal } from '../rules/refusal.ts';
import type { Person } from '../rules/schema.ts';
import { newPlayer, type Player } from '../rules/scoring.ts';
import { NEW_SERVER, type Server } from '../rules/server.ts';
import { EMPTY_SESSION, type Session } from '../rules/session.ts';
import { type Key, keys } from '../store/keys.ts';
import type { Transaction } from '../store/queue.ts';
import type { Latest } from '../store/records.ts';
import { cancelJob } from './jobs.ts';
import { answerOnce } from './limits.ts';
import type { Actor, Caller, Member, Scope, TxContext } from './services.ts';

const REMEMBERED_INTERACTIONS = 12;

/** Creates a session for someone named in another's record, since `/guess forget` finds people by their own keys. */
export async function ensureSession({ tx, place }: TxContext, user: string): Promise<void> {
  const key = keys.session(place, user);
  if (!(await tx.getIfReadable(key))) tx.put(key, EMPTY_SESSION);
}

export const latestTournamentIds = async ({ tx, place }: TxContext, channel: string): Promise<Latest> =>
  (await tx.getIfReadable(keys.latest(place, channel))) ?? { tournament: null, giveaways: [], ended: [] };

export async function changeLatest(
  context: TxContext,
  channel: string,
  change: (ids: Latest) => Partial<Latest>,
): Promise<void> {
  const before = await latestTournamentIds(context, channel);
  const ids = { ...before, ...change(before) };
  const key = keys.latest(context.place, channel);
  if (ids.tournament || ids.giveaways.length + ids.ended.length > 0) context.tx.put(key, ids);
  else context.tx.delete(key);
}

export const withoutId =
  (id: string) =>
  ({ tournament, giveaways, ended }: Latest): Latest => ({
    tournament: tournament === id ? null : tournament,
    giveaways: giveaways.filter((other) => other !== id),
    ended: ended.filter((other) => other !== id),
  });

/** Returns whether a record exists but cannot be read. */
export const isDamaged = (tx: Transaction, key: Key): Promise<boolean> =>
  tx.get(key).then(
    () => false,
    (error: unknown) => error instanceof DamagedRecord || Promise.reject(error),
  );

/** A refusal that can say which game it is about. */
export type GameRefusal = Refusal & {
  about?: 'solo' | 'daily' | 'channel' | 'duel' | 'giveaway' | FormatName;
  /** For a guess that is out of range: the channel's shared game, where it would fit. */
  fitsIn?: SharedGame;
  /** For a form: the action that opens it again. */
  retry?: string;
};

/** One number of a game channel, or one round of a tournament. */
export type SharedGame =
  { kind: 'channel'; count: number } | { kind: 'tournament'; id: string; round: number };

/** One person's request, with the records that nearly every request needs. Replace `session` to have it saved. */
export interface Context<Who extends Actor = Actor> extends TxContext, Caller<Who> {
  readonly server: Server;
  readonly player: Player;
  session: Session;
}

/** The request of someone whose rights matter. */
export type Managing = Context<Member>;

function likelyKeys({ services, place, actor: { user, channel } }: Caller): Key[] {
  const latest = keys.latest(place, channel);
  const ofServer = [keys.server(place), keys.season(place), keys.job(place, { kind: 'purge' })];
  const usual = [
    keys.session(place, user),
    keys.player(place, user),
    keys.channel(place, channel),
    latest,
    ...ofServer,
  ];
  const id = services.store.peek(latest)?.tournament;
  if (!id) return usual;
  const own = [keys.entrant(place, id, user), keys.ban(place, id, user)];
  return [...usual, ...own, keys.tournament(place, id), keys.cards(place, id)];
}

async function markInUse(context: Context): Promise<void> {
  const { tx, place, actor } = context;
  // Server records are also the list of servers that have data, for noticing a removal.
  const server = await tx.get(keys.server(place));
  const hasBot = actor.where === 'server';
  if (server?.hasBot !== hasBot) tx.put(keys.server(place), { ...(server ?? NEW_SERVER), hasBot });
  // Cancel any purge: the commands may stay after the bot is removed, and a server that still plays keeps its data.
  await cancelJob(context, { kind: 'purge' });
}

/** Keeps the boards up to date with a change of name. A record with no name only holds a block, and gets none. */
async function updateName(tx: Transaction, { place, user, name }: Actor): Promise<void> {
  const player = await tx.getIfReadable(keys.player(place, user));
  if (player?.name && player.name !== name) tx.put(keys.player(place, user), { ...player, name });
}

/** Saves a change of name, for a command that does not go through `runRequest`. */
export const noteName = (caller: Caller): Promise<void> =>
  caller.services.store.transact([keys.player(caller.place, caller.actor.user)], (tx) =>
    updateName(tx, caller.actor),
  );

/** Runs `act` as one atomic transaction, at most once for each interaction. */
export function runRequest<Result, Who extends Actor>(
  caller: Caller<Who>,
  act: (context: Context<Who>) => Promise<Result | Refusal>,
): Promise<Result | Refusal> {
  const { services, actor } = caller;
  const { id, place, user } = actor;
  return services.store.transact(likelyKeys(caller), async (tx): Promise<Result | Refusal> => {
    const session = (await tx.get(keys.session(place, user))) ?? EMPTY_SESSION;
    // A repeat gets no reply, since Discord allows one response and the first delivery has had it.
    if (session.seen.includes(id) || actor.isGone?.()) return { refused: 'unanswerable' };
    const server = (await tx.get(keys.server(place))) ?? NEW_SERVER;
    const player = (await tx.get(keys.player(place, user))) ?? newPlayer(place, user);

    const { now, dice } = services;
    const context = { tx, place, actor, now: now(), dice, services, server, player, session };
    const result = await answerOnce(context, actor, () => act(context));
    const hasChanged = context.session !== session || tx.hasWritten();
    if (player.name && player.name !== actor.name) await updateName(tx, actor);
    if (!hasChanged) return result;
    const seen = [...session.seen, id].slice(-REMEMBERED_INTERACTIONS);
    tx.put(keys.session(place, user), { ...context.session, seen });
    if (actor.where !== 'dm') await markInUse(context);
    return result;
  });
}

/** Something that a whole channel reads, with the language of whoever started it. */
export interface Shared {
  language: string;
}

/** Returns the language for a public message. The server's is read each time, so a change applies to running games. */
export async function sharedLanguage(scope: Scope, shared: Shared): Promise<string> {
  const { place } = scope;
  const key = keys.server(place);
  const server = scope.services.store.peek(key) ?? (await scope.services.store.readIfReadable(key));
  return server?.language ?? shared.language;
}

/** Changes any player's record. A damaged one is skipped, so that it does not fail the request for others. */
export async function updatePlayer(
  { tx, place }: TxContext,
  user: string,
  change: (player: Player) => Player | Promise<Player>,
): Promise<void> {
  const key = keys.player(place, user);
  try {
    tx.put(key, await change((await tx.get(key)) ?? newPlayer(place, user)));
  } catch (error) {
    ignoreDamage(error);
  }
}

export const countInStats = (
  context: TxContext,
  { user, name }: Person,
  { tournaments = 0, roundsWon = 0 },
): Promise<void> =>
  updatePlayer(context, user, (player) => ({
    ...player,
    name,
    tournaments: player.tournaments + tournaments,
    roundsWon: player.roundsWon + roundsWon,
  }));
