import { progressOf } from '../../../src/rules/game/game.ts';
import type { Range } from '../../../src/rules/range.ts';
import { newPlayer } from '../../../src/rules/scoring.ts';
import type { Person } from '../../../src/sandbox/loopback/model.ts';
import { keys } from '../../../src/store/keys.ts';
import { checkCount, type Hear, type Load, newPerson, type Venue } from './load.ts';

/** A player's history as one number that every move raises by 1: a start, or a guess. */
interface Witness {
  person: Person;
  moves: number;
  /** Null between games. */
  open: Range | null;
}

const WHOLE: Range = { min: 1, max: 20 };

/** They halve, and so never lose. */
export function soloLoad(venue: Venue, players: number): Load {
  const { discord, guild, onMove, complain } = venue;
  const channel = discord.addChannel(guild, 'general');
  const witnesses = Array.from(
    { length: players },
    (): Witness => ({ person: newPerson(venue), moves: 0, open: null }),
  );

  async function play(hear: Hear, witness: Witness): Promise<void> {
    for (;;) {
      const { min, max } = witness.open ?? WHOLE;
      const guess = Math.floor((min + max) / 2);
      const reply = await hear(
        discord.command(witness.person, channel, witness.open ? `/guess n ${guess}` : '/guess start'),
      );
      if (reply === undefined) return;
      if (reply.includes('too high')) witness.open = { min, max: guess - 1 };
      else if (reply.includes('too low')) witness.open = { min: guess + 1, max };
      else if (reply.includes('is correct')) witness.open = null;
      else if (reply.includes('between 1 and 20')) witness.open = WHOLE;
      else return complain(`an unexpected reply: ${reply}`);
      witness.moves += 1;
      onMove();
    }
  }

  return {
    play: (hear) => Promise.all(witnesses.map((witness) => play(hear, witness))),
    async audit(store) {
      let wins = 0;
      for (const witness of witnesses) {
        const { id, name } = witness.person;
        const game = (await store.read(keys.session(guild.id, id)))?.solo;
        const player = (await store.read(keys.player(guild.id, id))) ?? newPlayer(guild.id, id);
        const finished = player.distribution.reduce((sum, games, index) => sum + games * (index + 2), 0);
        const stored = finished + (game ? 1 + game.count : 0);
        checkCount(venue, `the moves of ${name}`, witness.moves, stored);
        if (player.played !== player.wins || player.streak !== player.wins) complain(`${name} lost a game`);
        witness.moves = stored;
        witness.open = game ? progressOf(game).open : null;
        wins += player.wins;
      }
      const streak = (await store.read(keys.server(guild.id)))?.streak.current ?? 0;
      if (streak !== wins) complain(`a server's streak is ${streak}, and its players have ${wins} wins`);
    },
  };
}
