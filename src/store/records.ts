import type { Calendar } from '../rules/calendar.ts';
import type { Cards } from '../rules/cards.ts';
import type { GameChannel } from '../rules/channel.ts';
import type { DailyPost, Tally } from '../rules/daily/post.ts';
import type { Clue } from '../rules/daily/puzzle.ts';
import type { DuelMatch } from '../rules/duel/match.ts';
import type { Game } from '../rules/game/game.ts';
import type { Difficulty } from '../rules/game/settings.ts';
import type { Schedule } from '../rules/schedule.ts';
import type { Player, ServerStreak } from '../rules/scoring.ts';
import type { Season } from '../rules/season.ts';
import type { Entrant } from '../rules/tournament/entrant.ts';
import type { Tournament } from '../rules/tournament/tournament.ts';
import type { Job } from './jobs.ts';

export interface Daily {
  day: number;
  date: string;
  /** Null for one from before format 3, which is a game against the liar. */
  clues: Clue[] | null;
  openedAt: number;
  /** How long it took, once it has ended. */
  time: number;
  isShared: boolean;
}

export interface SoloGame extends Game {
  id: string;
  private: boolean;
  daily: Daily | null;
}

export const GAME_KINDS = ['solo', 'daily', 'tournament', 'channel', 'duel'] as const;

/** Names one game of any kind. */
export interface GameRef {
  kind: (typeof GAME_KINDS)[number];
  id: string;
}

/** What one person has in hand in one place. It is apart from `Player` so that a miss touches no board index. */
export interface Session {
  solo: SoloGame | null;
  /** Kept after it ends, to prevent a second try that day. */
  daily: SoloGame | null;
  /** Where and when they last opened each game, latest first. */
  focus: (GameRef & { channel: string; at: number })[];
  /** Their latest duel, challenge or knockout, of which they may be in one at a time. */
  duel: GameRef | null;
  /** The end of the latest week in which they were counted as a player. */
  countedUntil: number;
  /** The latest interactions that changed anything, because Discord may deliver one twice. */
  seen: string[];
}

export interface ServerSettings {
  calendar: Calendar;
  hostRole: string | null;
  difficulty: Difficulty;
  private: boolean;
  /** For what is shared. Null leaves it to whoever starts each thing. */
  language: string | null;
  /** Empty means every channel. */
  channels: string[];
  /** False until a moderator has chosen the time zone, even if that is UTC. */
  hasZone: boolean;
  /** `language` is that of whoever chose the channel. */
  log: { channel: string; language: string } | null;
  /** What an entrant needs where there is a prize or a reward. */
  accountAge: number;
  memberAge: number;
}

export interface Server extends ServerSettings {
  streak: ServerStreak;
  /** False for a server that has the commands but not the bot, whose absence is then no removal. */
  hasBot: boolean;
  /** How many have played in the week that ends at `until`, and in the one before. */
  activity: { until: number; players: number; before: number };
  /** When the bot joined, if it has said hello for that time. */
  welcomedFor: number;
}

/** Counts what a person may do only so often, until a time. */
interface LimitUse {
  until: number;
  times: number;
}

/** A channel's latest tournament, and the latest that had winners, which a reroll is about. */
export interface Latest {
  tournament: string | null;
  giveaway: string | null;
}

/** The ids of what a server has going, of which it may have only so many. */
export interface ActiveIds {
  tournaments: string[];
  schedules: string[];
  gameChannels: string[];
}

export interface Meta {
  /** The format that every record has reached. A migration raises it last. */
  format: number;
  /** Where commands were last registered: a server's id, or `global`. */
  commandsIn: string | null;
  /** Tells this database's backups from another's. Null only in data from before format 3. */
  id: string | null;
  /** The Discord application whose servers these are. Null until a bot has started on it. */
  application: string | null;
  /** True where the data is older than format 3, so that a backup with no id may be of this database. */
  predatesIds: boolean;
  /** Why the latest daily backup was not made, for `doctor` to show. */
  backupProblem: string | null;
}

/** Every kind of record, by the first part of its key. */
export interface Records {
  seat: Session;
  past: { games: SoloGame[] };
  player: Player;
  server: Server;
  agenda: ActiveIds;
  channel: GameChannel;
  latest: Latest;
  cards: Cards;
  schedule: Schedule;
  season: Season;
  daily: DailyPost;
  tally: Tally;
  tournament: Tournament;
  entrant: Entrant;
  duel: DuelMatch;
  bar: LimitUse;
  /** Its key says it all: this person may not enter that tournament again. */
  ban: object;
  job: Job;
  meta: Meta;
}

export type Kind = keyof Records;
