import { moveToZone, zoneNamed } from '../rules/calendar.ts';
import { newPlayer, type Player } from '../rules/player.ts';
import { isRefusal, type Refusal } from '../rules/refusal.ts';
import { choose, DIFFICULTY_NAMES } from '../rules/setup.ts';
import { isKind, keys, partsOf, prefixOf } from '../store/keys.ts';
import type { Move } from '../store/queue.ts';
import type { ServerSettings } from '../store/records.ts';
import { removeEntrant } from './tournaments/records.ts';
import { NEW_SERVER, visit } from './visit.ts';
import type { Actor, World } from './world.ts';

export type { ServerSettings };

const MOST_CHANNELS = 25;
export const CLEARABLE = ['host_role', 'channels'] as const;

export interface SettingsChange {
  zone?: string;
  hostRole?: string;
  difficulty?: string;
  private?: boolean;
  addChannel?: string;
  removeChannel?: string;
  clear?: string;
}

function applyChange(old: ServerSettings, change: SettingsChange, now: number): ServerSettings | Refusal {
  const zone = change.zone === undefined ? old.calendar.zone : zoneNamed(change.zone);
  if (zone === null) return { refused: 'unknown-zone' };
  const difficulty = choose('difficulty', change.difficulty ?? old.difficulty, DIFFICULTY_NAMES);
  if (isRefusal(difficulty)) return difficulty;
  const clear = change.clear === undefined ? null : choose('clear', change.clear, CLEARABLE);
  if (isRefusal(clear)) return clear;
  const channels = new Set(clear === 'channels' ? [] : old.channels);
  if (change.addChannel) channels.add(change.addChannel);
  if (change.removeChannel) channels.delete(change.removeChannel);
  if (channels.size > MOST_CHANNELS) return { refused: 'too-many-channels', limit: MOST_CHANNELS };
  return {
    calendar: moveToZone(old.calendar, zone, now),
    hostRole: change.hostRole ?? (clear === 'host_role' ? null : old.hostRole),
    difficulty,
    private: change.private ?? old.private,
    channels: [...channels],
  };
}

export function changeSettings(
  world: World,
  actor: Actor,
  change: SettingsChange,
): Promise<ServerSettings | Refusal> {
  return visit(world, actor, async ({ move, server, now }) => {
    const settings = applyChange(server, change, now);
    const isChange = Object.values(change).some((value) => value !== undefined);
    if (isChange && !isRefusal(settings)) move.put(keys.server(actor.place), { ...server, ...settings });
    return settings;
  });
}

/** Drops a player's name and scores. A block outlasts that, as a bare id. */
export async function wipePlayer(move: Move, place: string, user: string): Promise<void> {
  const key = keys.player(place, user);
  if ((await move.get(key))?.blocked) move.put(key, { ...newPlayer(place, user), blocked: true });
  else move.delete(key);
}

export const resetPlayer = (world: World, actor: Actor, user: string): Promise<'done' | Refusal> =>
  visit(world, actor, ({ move }) => wipePlayer(move, actor.place, user).then(() => 'done' as const));

/** Goes in chunks so that other servers play on. The chore finishes it should the bot stop halfway. */
export async function finishReset({ store }: World, place: string): Promise<void> {
  for await (const chunk of store.keysUnder(prefixOf('player', place))) {
    await store.move(chunk, async (move) => {
      for (const key of chunk) await wipePlayer(move, place, partsOf(key).user);
    });
  }
  await store.move([], async (move) => {
    const server = (await move.get(keys.server(place))) ?? NEW_SERVER;
    move.put(keys.server(place), { ...server, streak: NEW_SERVER.streak });
    move.delete(keys.chore(place, 'reset'));
  });
}

/** Long enough for a reset in hand to end before the scheduler would begin it again. */
const RESET_RETRY = 60_000;

export async function resetServer(world: World, actor: Actor): Promise<'done' | Refusal> {
  const refusal = await visit(world, actor, async ({ move, now }) =>
    move.put(keys.chore(actor.place, 'reset'), { dueAt: now + RESET_RETRY }),
  );
  return refusal ?? finishReset(world, actor.place).then(() => 'done');
}

export async function blockPlayer(world: World, actor: Actor, user: string): Promise<'done' | Refusal> {
  const { place } = actor;
  const entries = (await world.store.keysOfPerson(user)).filter((key) => isKind(key, 'entrant')).map(partsOf);
  return visit(world, actor, async ({ move, now, dice }) => {
    const player = (await move.get(keys.player(place, user))) ?? newPlayer(place, user);
    move.put(keys.player(place, user), { ...player, blocked: true });
    // The focus list covers an entry made since the query above.
    const recent = (await move.get(keys.seat(place, user)))?.focus ?? [];
    for (const id of new Set([...entries.map(({ what }) => what), ...recent])) {
      const tournament = await move.get(keys.tournament(place, id));
      if (tournament && tournament.phase !== 'over') await removeEntrant(move, tournament, user, now, dice);
    }
    return 'done' as const;
  });
}

export function unblockPlayer(
  world: World,
  actor: Actor,
  user: string,
): Promise<'done' | 'not-blocked' | Refusal> {
  return visit(world, actor, async ({ move }) => {
    const key = keys.player(actor.place, user);
    const player = await move.get(key);
    if (!player?.blocked) return 'not-blocked';
    // With no name, the record was there only to hold the block.
    if (player.name === '') move.delete(key);
    else move.put(key, { ...player, blocked: false });
    return 'done';
  });
}

export async function* playersOf({ store }: World, place: string): AsyncGenerator<Player[]> {
  for await (const chunk of store.recordsUnder(prefixOf('player', place)))
    yield chunk.map(([, player]) => player);
}
