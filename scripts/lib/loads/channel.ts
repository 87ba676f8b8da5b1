import { keys } from '../../../src/store/keys.ts';
import type { Store } from '../../../src/store/store.ts';
import { checkCount, type Hear, type Load, newPerson, type Venue } from './load.ts';

const HUNTERS = 3;
const MAX = 20;

/** A game channel. Its hunters are new at each start, so that the season has room for their points. */
export function channelLoad(venue: Venue): Load {
  const { discord, guild, onMove, complain } = venue;
  const channel = discord.addChannel(guild, 'numbers');
  const moderator = venue.admin();
  const newHunters = () => Array.from({ length: HUNTERS }, () => ({ ...newPerson(venue), finds: 0 }));
  let hunters = newHunters();
  let isOpen = false;
  let found = 0;

  async function hunt(hear: Hear, hunter: (typeof hunters)[number], first: number): Promise<void> {
    for (let turn = first; ; turn += HUNTERS) {
      const reply = await hear(discord.command(hunter, channel, `/guess n ${1 + (turn % MAX)}`));
      if (reply === undefined) return;
      if (reply.includes('is correct')) hunter.finds += 1;
      if (/is correct|too high|too low/.test(reply)) onMove();
      else if (!/number before|before this round opened/.test(reply))
        return complain(`an unexpected reply: ${reply}`);
    }
  }

  async function audit(store: Store): Promise<void> {
    for (const { id, name, finds } of hunters) {
      const player = await store.read(keys.player(guild.id, id));
      checkCount(venue, `the finds of ${name}`, finds, player?.finds ?? 0);
      if (!player) continue;
      found += player.finds;
      const inSeasons = player.seasons.even.points + player.seasons.odd.points;
      if (inSeasons > player.points || inSeasons < (player.seasonDay.taken.channel ?? 0))
        complain(`${name} has ${player.points} points, and ${inSeasons} in seasons`);
    }
    const count = (await store.read(keys.channel(guild.id, channel.id)))?.current?.count;
    if (isOpen && count !== found + 1)
      complain(`a channel is at number ${count}, and its players found ${found}`);
    hunters = newHunters();
  }

  return {
    async play(hear) {
      isOpen ||=
        (await hear(discord.command(moderator, channel, `/guess-admin channel open max:${MAX}`))) !==
        undefined;
      if (isOpen) await Promise.all(hunters.map((hunter, index) => hunt(hear, hunter, index)));
    },
    audit,
  };
}
