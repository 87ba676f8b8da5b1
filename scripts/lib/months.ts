import { deepStrictEqual, match } from 'node:assert/strict';
import { once } from 'node:events';
import { TZDate } from '@date-fns/tz';
import { RESTS_AFTER_DAYS } from '../../src/rules/daily/post.ts';
import type { Harness } from '../../src/sandbox/harness.ts';
import type { Channel, Person, Role } from '../../src/sandbox/loopback/model.ts';
import { sql } from './sql.ts';

const ZONE = 'America/New_York';
/** From Monday 1 February 2027. The clocks go forward on 14 March. */
const DAYS = 91;
/** Friday 30 April: a day's downtime from then misses both a race and a season's end. */
const DOWNTIME_DAY = 88;

const wallTime = (day: number, hour: number, minute = 0): number =>
  new TZDate(2027, 1, 1 + day, hour, minute, ZONE).getTime();

export const MONTHS_BEGIN = wallTime(0, 9);

/** A bot that reads typed guesses, and the clock that it shares with its Discord. */
export interface Hosted extends Pick<Harness, 'discord' | 'addServer'> {
  databaseUrl: string;
  setClock(moment: number): Promise<void>;
  /** Resolves when no job is due. */
  idle(): Promise<void>;
  /** Sets the clock, and stops and starts the bot while it has an announcement to make. */
  interruptAt(moment: number): Promise<void>;
  stop(): Promise<void>;
  start(): Promise<unknown>;
}

function furnish({ discord, addServer, databaseUrl }: Hosted) {
  const server = addServer('Months');
  const { guild, member, channel } = server;
  const role = (name: string): Role => server.role(name, 5, [], { mentionable: true });
  const players = [member('ada'), member('bob'), member('cy')];
  return {
    boss: server.admin(),
    players,
    playerAt: (turn: number): Person => players[turn % players.length] as Person,
    roles: { finder: role('finder'), champion: role('champion'), prize: role('prize'), fans: role('fans') },
    channels: {
      numbers: channel('numbers'),
      races: channel('races'),
      gifts: channel('gifts'),
      news: channel('news'),
    },
    holdersOf: ({ id }: Role): Person[] =>
      players.filter((player) => guild.members.get(player.id)?.roles.includes(id)),
    says: async (person: Person, where: Channel, line: string): Promise<string> =>
      (await discord.command(person, where, line).shown).message?.content ?? '',
    postsIn: (where: Channel, part: string) =>
      [...discord.state.messages.values()].filter(
        ({ channel, author, viewer, content, embeds }) =>
          channel === where && author.bot && !viewer && `${content} ${embeds[0]?.title}`.includes(part),
      ),
    /** The players are told the secrets, so that it is known who must win. */
    async secretIn(keyPattern: string, path: string): Promise<number> {
      const secret = `json_extract(value, '$.value.${path}.secret')`;
      const query = `SELECT ${secret} AS secret FROM keyv WHERE key GLOB '${keyPattern}' AND ${secret} IS NOT NULL`;
      return Number((await sql(databaseUrl, query))[0]?.secret);
    },
  };
}

/**
 * Three months of a server with a game channel, a weekly race, a weekly giveaway, the daily post and monthly
 * seasons. It throws as soon as a post or a role is not as it should be, and otherwise counts what happened.
 */
export async function liveThreeMonths(bot: Hosted, gaps: { daysToPlay: number; eventsToInterrupt: number }) {
  const { boss, players, playerAt, roles, channels, holdersOf, says, postsIn, secretIn } = furnish(bot);
  const { numbers, races, gifts, news } = channels;
  const count = { finds: 0, dailyPosts: 0, races: 0, skipped: 0, giveaways: 0, seasons: 0, interruptions: 0 };
  const pingsIn = (where: Channel): string[] => postsIn(where, '').flatMap(({ pinged }) => pinged);
  const raceMentions: string[] = [];
  const giveawayWinners: Person[] = [];
  const champions: Person[] = [];
  /** Each month has its own, who wins its races and daily puzzles. */
  const favourite = (): Person => playerAt(count.seasons);
  let events = 0;
  let lastPlayedOn = 0;

  const waitUntil = (moment: number): Promise<void> => bot.setClock(moment).then(bot.idle);

  async function reachEvent(moment: number, isInterrupted = ++events % gaps.eventsToInterrupt === 0) {
    if (!isInterrupted) return waitUntil(moment);
    await bot.interruptAt(moment);
    count.interruptions += 1;
    return bot.idle();
  }

  async function awaitDailyPost(day: number): Promise<void> {
    const before = postsIn(news, 'puzzle is ready').length;
    await waitUntil(wallTime(day, 9));
    const isResting = day - lastPlayedOn > RESTS_AFTER_DAYS;
    deepStrictEqual([day, postsIn(news, 'puzzle is ready').length - before], [day, isResting ? 0 : 1]);
  }

  async function play(day: number): Promise<void> {
    await waitUntil(wallTime(day, 12));
    const finder = playerAt(count.finds);
    const secret = await secretIn('channel:*', 'current.hunt');
    match(await says(playerAt(count.finds + 1), numbers, `/guess n ${secret === 500 ? 501 : 500}`), /is too/);
    const found = once(bot.discord.state.events, 'reacted');
    bot.discord.say(finder, numbers, `${secret}`);
    await found;
    await says(favourite(), news, '/guess daily');
    match(
      await says(favourite(), news, `/guess n ${await secretIn(`seat:*@${favourite().id}`, 'daily')}`),
      /correct/,
    );
    await bot.idle();
    count.finds += 1;
    lastPlayedOn = day;
    deepStrictEqual(holdersOf(roles.finder), [finder]);
  }

  async function race(day: number): Promise<void> {
    await waitUntil(wallTime(day, 19, 44));
    deepStrictEqual(postsIn(races, '📣').length, count.races);
    await reachEvent(wallTime(day, 19, 45));
    await waitUntil(wallTime(day, 19, 59));
    deepStrictEqual(postsIn(races, 'round 1 of 1').length, count.races);
    await reachEvent(wallTime(day, 20));
    const secret = await secretIn('tournament:*', 'stage.hunt');
    match(await says(favourite(), races, `/guess n ${secret}`), /is correct/);
    await waitUntil(wallTime(day, 20, 2));
    count.races += 1;
    raceMentions.push(roles.fans.id, favourite().id);
  }

  async function giveaway(day: number): Promise<void> {
    // Never the favourite, whose season it would take if a giveaway counted.
    const winner = playerAt(count.seasons + 1);
    await reachEvent(wallTime(day, 15));
    const secret = await secretIn('tournament:*', 'stage.hunt');
    const guessOf = (player: Person): number => (player === winner ? secret : (secret % 10_000) + 1);
    await Promise.all(players.map((player) => says(player, gifts, `/guess n ${guessOf(player)}`)));
    await reachEvent(wallTime(day, 16, 1));
    count.giveaways += 1;
    giveawayWinners.push(winner);
    deepStrictEqual(new Set(holdersOf(roles.prize)), new Set(giveawayWinners));
  }

  function checkSeasonEnded(): void {
    champions.push(favourite());
    deepStrictEqual(holdersOf(roles.champion), [favourite()]);
    count.seasons += 1;
  }

  async function beDownForADay(day: number): Promise<void> {
    await waitUntil(wallTime(day, 18));
    await bot.stop();
    await bot.setClock(wallTime(day + 1, 18));
    await bot.start();
    await bot.idle();
    count.skipped += 1;
    checkSeasonEnded();
  }

  async function live(day: number): Promise<void> {
    const date = new TZDate(wallTime(day, 12), ZONE);
    if (day > 0 && date.getDate() === 1) {
      await waitUntil(wallTime(day - 1, 23, 59));
      deepStrictEqual(postsIn(news, 'of season').length, count.seasons);
      await reachEvent(wallTime(day, 0), true);
      checkSeasonEnded();
    }
    await awaitDailyPost(day);
    if (day % gaps.daysToPlay === 0) await play(day);
    if (day === DOWNTIME_DAY) await beDownForADay(day);
    else if (date.getDay() === 5) await race(day);
    else if (date.getDay() === 3) await giveaway(day);
  }

  await says(boss, news, `/guess-admin settings timezone:${ZONE}`);
  await says(boss, news, '/guess-admin season start role:champion');
  await says(boss, numbers, '/guess-admin channel open role:finder');
  await says(boss, races, '/tournament schedule when:"fri 20:00" repeat:weekly ping:fans rounds:1');
  await says(
    boss,
    gifts,
    '/tournament schedule when:"wed 15:00" repeat:weekly format:closest prize:prize reward:cake',
  );
  await bot.idle();
  // The change of zone has lengthened the first day.
  for (let day = 2; day < DAYS; day++) if (day !== DOWNTIME_DAY + 1) await live(day);
  await waitUntil(wallTime(DAYS, 12));

  count.dailyPosts = postsIn(news, 'puzzle is ready').length;
  deepStrictEqual(
    {
      finds: postsIn(numbers, 'is correct').length,
      dailyResults: postsIn(news, 'Yesterday, 1 player').length,
      races: ['📣', 'round 1 of 1', '**champion**'].map((part) => postsIn(races, part).length),
      skipped: postsIn(races, 'I was away').length,
      giveaways: ['', 'wins the giveaway'].map((part) => postsIn(gifts, part).length),
      seasons: postsIn(news, 'of season').length,
      pinnedBoards: postsIn(news, '').filter(({ pinned }) => pinned).length,
      mentions: [numbers, races, gifts, news].map(pingsIn),
    },
    {
      finds: count.finds,
      dailyResults: count.finds,
      races: [count.races, count.races, count.races],
      skipped: count.skipped,
      giveaways: [2 * count.giveaways, count.giveaways],
      seasons: count.seasons,
      pinnedBoards: 1,
      mentions: [[], raceMentions, giveawayWinners.map(({ id }) => id), champions.map(({ id }) => id)],
    },
  );
  return count;
}
