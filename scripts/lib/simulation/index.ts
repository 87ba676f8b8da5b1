import { deepStrictEqual } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { seeded } from '../../../src/rules/dice.ts';
import { MINUTE, SECOND } from '../../../src/rules/time.ts';
import type { Channel, Person, Posted, Role } from '../../../src/sandbox/loopback/model.ts';
import { buttonsOn, type Sent } from '../../../src/sandbox/loopback/people.ts';
import { sql } from '../sql.ts';
import { FAULTS, type Outage } from './faults.ts';
import { openWorld, SECRET, type World } from './world.ts';

const STEP = 20 * SECOND;
const STEPS_WITH_FAULTS = 24;
const LONGEST_FAULT = 8;
const MOST_STEPS = 80;

const textOf = ({ content, embeds }: Posted): string =>
  `${content}\n${embeds[0]?.title}\n${embeds[0]?.description}`;

const liveButton = (message: Posted, pattern: RegExp): string | undefined =>
  buttonsOn(message).find(({ custom_id, disabled }) => !disabled && pattern.test(custom_id))?.custom_id;

/** One server with every timed feature running. */
async function furnish({ discord, admin, member, role, channel, catchUp }: World) {
  const named = <Name extends string, Made>(names: Name[], make: (name: Name) => Made) =>
    Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Made>;
  const boss = admin();
  const people = named(['ada', 'bob', 'cy', 'dee', 'eve', 'fay'], member);
  const roles = named(['finder', 'champion', 'racer', 'lucky'], (name) => role(name, 5));
  const channels = named(
    ['numbers', 'news', 'duel', 'knockout', 'race', 'gift', 'golf', 'log', 'lounge'],
    channel,
  );
  const meddler = member('meddler');
  const says = async (person: Person, where: Channel, line: string) =>
    (await discord.command(person, where, line).shown).message as Posted;
  const { ada, bob, cy, dee, eve, fay } = people;

  await says(boss, channels.log, '/guess-admin settings log_channel:log');
  await says(boss, channels.numbers, '/guess-admin channel open role:finder');
  await says(boss, channels.news, '/guess-admin season start length:week role:champion');
  await says(boss, channels.golf, '/tournament schedule when:"in 2 minutes" format:golf duration:2m');
  await says(boss, channels.race, '/tournament start rounds:3 duration:1m prize:racer');
  await says(boss, channels.gift, '/tournament start format:closest duration:3m prize:lucky');
  await says(dee, channels.gift, `/guess n ${SECRET}`);
  await says(boss, channels.knockout, '/tournament start format:knockout duration:1m');
  for (const person of [ada, bob, cy, dee]) await says(person, channels.knockout, '/tournament join');
  await says(eve, channels.duel, '/guess duel fay');
  await says(fay, channels.duel, '/guess duel eve');
  await says(ada, channels.news, '/guess start');
  await says(ada, channels.news, `/guess n ${SECRET}`);
  // Questions and pages of someone else's, for the meddler to find.
  for (const line of ['/guess-admin reset', '/guess-admin panel', '/guess forget', '/tournament upcoming'])
    await says(boss, channels.lounge, line);
  await says(boss, channels.gift, '/tournament end');
  await catchUp();
  return { people, roles, channels, meddler };
}

type Server = Awaited<ReturnType<typeof furnish>>;

const saidIn = ({ discord }: World, where: Channel): Posted[] =>
  [...discord.state.messages.values()].filter(({ channel, viewer }) => channel === where && !viewer);

/** Everyone goes by the cards alone. They may dawdle, but always try before the time that a card shows. */
function moves(
  world: World,
  { people, channels }: Server,
  draw: (below: number) => number,
  mayHunt: boolean,
): (() => Sent)[] {
  const { discord, clock } = world;
  const { ada, bob, cy, dee, eve, fay } = people;
  function triesNow(card: Posted): boolean {
    const due = Number(/<t:(\d+):R>/.exec(textOf(card))?.[1]) * SECOND;
    return draw(3) === 0 || due <= clock.now() + STEP;
  }
  function duelMoves(card: Posted, players: Person[]): (() => Sent)[] {
    return players.flatMap((player, rank) => {
      // All miss in the first round, and then each match's first player hits.
      const isFirst = players.findIndex(({ name }) => textOf(card).includes(name)) === rank;
      const id = liveButton(
        card,
        new RegExp(`^duel-answer:.*truth$|^duel-guess:[^:]+:(1:3|[2-9]:${isFirst ? SECRET : 4})$`),
      );
      return id && textOf(card).includes(player.name) && triesNow(card)
        ? [() => discord.press(player, card, id)]
        : [];
    });
  }
  const round = saidIn(world, channels.race).findLast((card) => liveButton(card, /^tap:/));
  const guesses = (person: Person, where: Channel) => () =>
    discord.command(person, where, `/guess n ${SECRET}`);
  return [
    ...saidIn(world, channels.duel).flatMap((card) => duelMoves(card, [eve, fay])),
    ...saidIn(world, channels.knockout).flatMap((card) => duelMoves(card, [ada, bob, cy, dee])),
    ...(round && triesNow(round) ? [guesses(cy, channels.race)] : []),
    ...(mayHunt && draw(4) === 0 ? [guesses(draw(2) ? eve : fay, channels.numbers)] : []),
  ];
}

/** The buttons that would make the meddler a player, and so change who ought to win. */
const PLAYS = /^(join|enter|tap|hunt|hunt-tap|daily|start|again):?/;

/** Notes every button that is ever shown, on any card, though an edit may since have removed it. */
function watchButtons({ discord }: World): [Posted, string][] {
  const buttons = new Map<string, Posted>();
  const seen: [Posted, string][] = [];
  function note(card: Posted): void {
    for (const { custom_id } of buttonsOn(card)) {
      if (buttons.has(custom_id) || PLAYS.test(custom_id)) continue;
      buttons.set(custom_id, card);
      seen.push([card, custom_id]);
    }
  }
  discord.state.events.on('posted', note).on('edited', note);
  return seen;
}

async function findings(world: World, { people, roles, channels }: Server) {
  const texts = (where: Channel): string[] => saidIn(world, where).map(textOf);
  const count = (where: Channel, part: RegExp): number =>
    texts(where).filter((text) => part.test(text)).length;
  const holders = ({ id }: Role): string[] =>
    Object.values(people)
      .filter((one) => world.guild.members.get(one.id)?.roles.includes(id))
      .map(({ name }) => name);
  const [stored] = await sql(
    world.url,
    `SELECT json_extract(value, '$.value') AS game FROM keyv WHERE key GLOB 'channel:*'`,
  );
  const { current, last } = JSON.parse(String(stored?.game)) as {
    current: { count: number };
    last: { finder: Person } | null;
  };
  const all = Object.values(channels).flatMap((where) => saidIn(world, where));
  const [champion] = Object.values(people).filter(({ id }) =>
    texts(channels.news).some((text) => text.includes(`<@${id}>`)),
  );
  const liveCards = all.filter((card) => liveButton(card, /^(duel-guess|duel-answer|tap|join|hunt-tap):/));
  return {
    found: {
      lossesOnTime: all
        .map(textOf)
        .filter((text) => /ran out of time|called off|goes to nobody|ended early/.test(text)),
      duelsWon: [count(channels.duel, /wins the duel/), count(channels.knockout, /wins the duel/)],
      roundsWon: [1, 2].map((number) => count(channels.race, new RegExp(`Round ${number} goes to`))),
      results: [channels.race, channels.knockout, channels.gift, channels.golf].map((where) =>
        count(where, /Final standings/),
      ),
      seasons: count(channels.news, /of season 1/),
      log: texts(channels.log).map((text) => /changed|set up|won by/.exec(text)?.[0]),
      holders: [roles.finder, roles.champion, roles.racer, roles.lucky].map(holders),
      liveCards: liveCards.map((card) => card.embeds[0]?.title?.match(/#\d+/)?.[0] ?? textOf(card)),
    },
    right: {
      lossesOnTime: [],
      duelsWon: [1, 3],
      roundsWon: [1, 1],
      results: [1, 1, 1, 1],
      seasons: 1,
      log: ['changed', ...Array(6).fill('set up'), ...Array(3).fill('won by')],
      holders: [last ? [last.finder.name] : [], [champion?.name], ['cy'], ['dee']],
      liveCards: [`#${current.count}`],
    },
  };
}

/** Plays every timed feature through faults that the seed draws. Gives their names, and throws if anything ends wrong. */
export async function simulate(seed: number, faults = Object.keys(FAULTS)): Promise<string[]> {
  const draw = seeded(seed);
  // The first draws follow the seed closely, so they are thrown away.
  for (let skipped = 0; skipped < 3; skipped++) draw(1);
  const world = await openWorld();
  const drawn: string[] = [];
  const buttons = watchButtons(world);

  async function step(
    server: Server,
    wait: number,
    outage: Outage | null,
    mayHunt: boolean,
  ): Promise<boolean> {
    world.clock.skipped += wait;
    await world.catchUp();
    const tries = moves(world, server, draw, mayHunt);
    const [card, id] = buttons[draw(buttons.length)] ?? [];
    const meddles = card && id && (() => world.discord.press(server.meddler, card, id));
    if (meddles) tries.push(meddles, meddles);
    // What nobody hears is lost after three seconds, so it need not be sent.
    const sent = outage?.isHeard === false ? [] : tries.map((send) => send());
    if (outage) await sleep(30);
    else await Promise.allSettled(sent.map(({ shown }) => shown));
    await world.catchUp();
    return saidIn(world, server.channels.knockout)
      .concat(saidIn(world, server.channels.duel), saidIn(world, server.channels.race))
      .some((card) => liveButton(card, /^(duel-|tap:|join:)/));
  }

  try {
    const server = await furnish(world);
    let steps = 0;
    while (steps < STEPS_WITH_FAULTS) {
      for (let calm = 1 + draw(4); calm > 0; calm--, steps++) await step(server, STEP, null, true);
      const name = faults[draw(faults.length)] ?? '';
      const length = 1 + draw(LONGEST_FAULT);
      drawn.push(`${name} for ${(length * STEP) / SECOND} s`);
      const outage = (await FAULTS[name]?.(world)) ?? null;
      for (let done = 0; done < length; done++, steps++) {
        await step(server, STEP, outage, true);
        await outage?.afterStep?.(done === 0);
      }
      await outage?.end();
    }
    // A failed job waits up to a minute to be tried again, so the run ends only after a longer quiet than that.
    for (let quiet = 0; quiet < 5 && steps < MOST_STEPS; steps++)
      quiet = (await step(server, STEP, null, false)) ? 0 : quiet + 1;
    await step(server, 10 * MINUTE, null, false);
    await step(server, MINUTE, null, false);
    const { found, right } = await findings(world, server);
    deepStrictEqual(found, right);
    return drawn;
  } catch (cause) {
    throw new Error(
      `Seed ${seed} failed, after: ${drawn.join('; ')}.\n${cause instanceof Error ? cause.message : cause}`,
    );
  } finally {
    await world.close();
  }
}
