import { ignoreDamage } from '../errors.ts';
import type { Person } from '../rules/hunt.ts';
import { newPlayer, type Player } from '../rules/scoring/player.ts';
import { keys } from '../store/keys.ts';
import type { Transaction } from '../store/queue.ts';

/** Changes any player's record. A damaged one is skipped, so that it holds nobody else up. */
export async function updatePlayer(
  tx: Transaction,
  place: string,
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
  tx: Transaction,
  { place, user, name }: Person & { place: string },
  { tournaments = 0, roundsWon = 0 },
): Promise<void> =>
  updatePlayer(tx, place, user, (player) => ({
    ...player,
    name,
    tournaments: player.tournaments + tournaments,
    roundsWon: player.roundsWon + roundsWon,
  }));
