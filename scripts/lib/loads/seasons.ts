import { setTimeout as sleep } from 'node:timers/promises';
import { keys } from '../../../src/store/keys.ts';
import { checkCount, type Load, type Venue } from './load.ts';

/** Each start of the bot sees one season end and the next begin, at a moment that moves about. */
export function seasonLoad(venue: Venue): Load {
  const { discord, guild, onMove, complain } = venue;
  const channel = discord.addChannel(guild, 'season');
  const moderator = venue.admin();
  const results = new Map<number, number>();
  /** Starts and ends, which take turns. */
  let moves = 0;

  discord.state.events.on('posted', (message) => {
    const result =
      message.channel === channel && /of season (\d+)|Season (\d+) is over/.exec(message.content);
    if (!result) return;
    const season = Number(result[1] ?? result[2]);
    results.set(season, (results.get(season) ?? 0) + 1);
    if (results.get(season) !== 1) complain(`the end of season ${season} was announced twice`);
  });

  return {
    async play(hear) {
      await sleep((moves * 53) % 300);
      do {
        const line = `/guess-admin season ${moves % 2 === 0 ? 'start' : 'end'}`;
        const reply = await hear(discord.command(moderator, channel, line));
        if (reply === undefined) return;
        if (!reply.includes('✅')) return complain(`an unexpected reply: ${reply}`);
        moves += 1;
        onMove();
      } while (moves % 2 === 0);
    },
    async audit(store) {
      const season = await store.read(keys.season(guild.id));
      const stored = season ? 2 * season.number - (season.endsAt === null ? 0 : 1) : 0;
      checkCount(venue, 'the starts and ends of seasons', moves, stored);
      moves = stored;
    },
    owed: () =>
      Array.from({ length: Math.floor(moves / 2) }, (_, index) => index + 1)
        .filter((season) => !results.has(season))
        .map((season) => `the end of season ${season} was never announced`),
  };
}
