import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { progressOf } from '../../src/rules/game/game.ts';
import { newPlayer } from '../../src/rules/scoring/player.ts';
import { startLoopback } from '../../src/sandbox/loopback/index.ts';
import type { Channel, Person } from '../../src/sandbox/loopback/model.ts';
import { keys } from '../../src/store/keys.ts';
import { openStore, type Store } from '../../src/store/store.ts';
import { BUILT_PROGRAM, runNode } from './processes.ts';

const SERVERS = 4;

/** A player's history as one number that every move raises by 1: a start, or a guess. */
interface Witness {
  person: Person;
  channel: Channel;
  place: string;
  moves: number;
  /** Null between games. */
  open: [low: number, high: number] | null;
}

export interface CrashReport {
  announced: number;
  problems: string[];
}

/** Holds the database to what each player was told, then takes its word on the one move that was in flight. */
async function audit(store: Store, witnesses: Witness[]): Promise<string[]> {
  const problems: string[] = [];
  const wins = new Map<string, number>();
  for (const witness of witnesses) {
    const { place, person } = witness;
    const game = (await store.read(keys.session(place, person.id)))?.solo;
    const player = (await store.read(keys.player(place, person.id))) ?? newPlayer(place, person.id);
    const finished = player.distribution.reduce((sum, games, index) => sum + games * (index + 2), 0);
    const stored = finished + (game ? 1 + game.count : 0);
    if (stored !== witness.moves && stored !== witness.moves + 1) {
      problems.push(`${person.name} was told of ${witness.moves} moves, and ${stored} are stored`);
    }
    if (player.played !== player.wins || player.streak !== player.wins)
      problems.push(`${person.name} lost a game`);
    const open = game && progressOf(game).open;
    Object.assign(witness, { moves: stored, open: open ? [open.min, open.max] : null });
    wins.set(place, (wins.get(place) ?? 0) + player.wins);
  }
  for (const [place, total] of wins) {
    const streak = (await store.read(keys.server(place)))?.streak.current ?? 0;
    if (streak !== total) problems.push(`a server's streak is ${streak}, and its players have ${total} wins`);
  }
  return problems;
}

/** Players halve without pause, and so never lose, while the built program is killed again and again. */
export async function crashUnderLoad(
  url: string,
  size: { kills: number; players: number },
): Promise<CrashReport> {
  const discord = await startLoopback();
  const folder = mkdtempSync(join(tmpdir(), 'guess-bot-crash-'));
  const env = { DISCORD_TOKEN: discord.state.token, DISCORD_API_URL: discord.apiUrl, DATABASE_URL: url };
  const witnesses = Array.from({ length: SERVERS }, () => discord.addGuild('Load')).flatMap((guild) => {
    const channel = discord.addChannel(guild, 'general');
    return Array.from({ length: size.players / SERVERS }, (): Witness => {
      const id = discord.state.newId();
      return { person: { id, name: `player ${id}` }, channel, place: guild.id, moves: 0, open: null };
    });
  });
  const report: CrashReport = { announced: 0, problems: [] };

  async function playUntil(dead: Promise<null>, witness: Witness): Promise<void> {
    for (;;) {
      const [low, high] = witness.open ?? [1, 20];
      const guess = Math.floor((low + high) / 2);
      const { shown } = discord.command(
        witness.person,
        witness.channel,
        witness.open ? `/guess n ${guess}` : '/guess start',
      );
      const reply = (await Promise.race([shown.catch(() => null), dead]))?.message?.content;
      if (reply === undefined) return;
      if (reply.includes('too high')) witness.open = [low, guess - 1];
      else if (reply.includes('too low')) witness.open = [guess + 1, high];
      else if (reply.includes('is correct')) witness.open = null;
      else if (reply.includes('between 1 and 20')) witness.open = [1, 20];
      else return void report.problems.push(`an unexpected reply: ${reply}`);
      witness.moves += 1;
      report.announced += 1;
    }
  }

  for (let kill = 0; kill < size.kills; kill++) {
    const bot = runNode([BUILT_PROGRAM], folder, env);
    await bot.printed('is ready');
    // The wait after death lets the replies that were already on the wire arrive, and count as announced.
    const dead = bot.exited.then(() => sleep(100, null));
    const playing = Promise.all(witnesses.map((witness) => playUntil(dead, witness)));
    const underWay = report.announced + 2 * size.players;
    while (report.announced < underWay && report.problems.length === 0) await sleep(10);
    // Spread over the phases of a commit, and the same on every run.
    await sleep((kill * 137) % 400);
    await bot.stop('SIGKILL');
    await playing;
    const store = await openStore(url, { shards: 'auto' });
    report.problems.push(...(await audit(store, witnesses)));
    await store.close();
  }
  await discord.close();
  rmSync(folder, { recursive: true });
  return report;
}
