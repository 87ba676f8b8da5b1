import type { Dice } from '../rules/dice.ts';
import type { Refusal } from '../rules/refusal.ts';
import { newPlayer, type Player } from '../rules/scoring/player.ts';
import type { FormatName } from '../rules/tournament/formats/index.ts';
import { DIRECT, type Key, keys } from '../store/keys.ts';
import type { Move } from '../store/queue.ts';
import type { Seat, Server } from '../store/records.ts';
import { cancelPurge } from './retention/removal.ts';
import type { Actor, World } from './services.ts';

const REMEMBERED_INTERACTIONS = 12;
const REMEMBERED_FOCUS = 12;

export const NEW_SERVER: Server = {
  calendar: { zone: 'UTC', pinned: null },
  hostRole: null,
  difficulty: 'normal',
  private: false,
  channels: [],
  streak: { current: 0, record: 0 },
};

const EMPTY_SEAT: Seat = { solo: null, daily: null, focus: [], hosting: null, seen: [] };

/** A refusal that can say which game it is about. */
export type GameRefusal = Refusal & { about?: 'solo' | 'daily' | FormatName };

/** One person's move, with the records that nearly every move needs. Replace `seat` to have it saved. */
export interface Visit {
  readonly move: Move;
  readonly actor: Actor;
  readonly now: number;
  readonly dice: Dice;
  readonly server: Server;
  readonly player: Player;
  seat: Seat;
}

function likelyKeys({ store }: World, { place, user, channel }: Actor): Key[] {
  const usual = [
    keys.seat(place, user),
    keys.player(place, user),
    keys.server(place),
    keys.channel(place, channel),
    keys.chore(place, 'purge'),
  ];
  const id = store.peek(keys.channel(place, channel))?.tournament;
  return id
    ? [...usual, keys.tournament(place, id), keys.entrant(place, id, user), keys.bar(place, id, user)]
    : usual;
}

async function markInUse(move: Move, place: string): Promise<void> {
  // Server records are also the list of servers that have data, for noticing a removal.
  if (!(await move.get(keys.server(place)))) move.put(keys.server(place), NEW_SERVER);
  // A server can install the commands without the bot, which looks like a removal until someone plays.
  await cancelPurge(move, place);
}

/** Runs `act` as one atomic move, at most once for each interaction. */
export function visit<Result>(
  world: World,
  actor: Actor,
  act: (visit: Visit) => Promise<Result>,
): Promise<Result | Refusal> {
  const { id, place, user } = actor;
  return world.store.move(likelyKeys(world, actor), async (move): Promise<Result | Refusal> => {
    const seat = (await move.get(keys.seat(place, user))) ?? EMPTY_SEAT;
    if (seat.seen.includes(id)) return { refused: 'redelivered' };
    const stored = await move.get(keys.server(place));
    const player = (await move.get(keys.player(place, user))) ?? newPlayer(place, user);
    const here: Visit = {
      move,
      actor,
      now: world.now(),
      dice: world.dice,
      server: stored ?? NEW_SERVER,
      player,
      seat,
    };
    const result = await act(here);
    if (here.seat === seat && !move.hasWritten()) return result;
    move.put(keys.seat(place, user), {
      ...here.seat,
      seen: [...seat.seen, id].slice(-REMEMBERED_INTERACTIONS),
    });
    if (place !== DIRECT) await markInUse(move, place);
    return result;
  });
}

function checkMayPlay({ player, server: { channels }, actor }: Visit): Refusal | undefined {
  if (player.blocked) return { refused: 'blocked' };
  const allowed = channels.length === 0 || channels.some((id) => id === actor.channel || id === actor.parent);
  return allowed ? undefined : { refused: 'wrong-channel', channels };
}

/** A visit to play, which the server's blocks and choice of channels may forbid. */
export function play<Result>(
  world: World,
  actor: Actor,
  act: (visit: Visit) => Promise<Result>,
): Promise<Result | Refusal> {
  return visit(world, actor, async (here) => checkMayPlay(here) ?? act(here));
}

/** Makes this the game that `/guess n` acts on: `solo`, `daily` or a tournament's id. */
export function focusOn(here: Visit, game: string): void {
  const { focus } = here.seat;
  if (focus[0] === game) return;
  here.seat = {
    ...here.seat,
    focus: [game, ...focus.filter((other) => other !== game)].slice(0, REMEMBERED_FOCUS),
  };
}
