import type { Calendar } from '../rules/calendar.ts';
import type { Game } from '../rules/game/game.ts';
import type { Difficulty } from '../rules/game/setup.ts';
import type { Player, ServerStreak } from '../rules/scoring/player.ts';
import type { Entrant } from '../rules/tournament/entrant.ts';
import type { Tournament } from '../rules/tournament/tournament.ts';

export interface SoloGame extends Game {
  id: string;
  private: boolean;
  /** Set for a daily puzzle. */
  daily: { day: number; date: string } | null;
}

/** What one person has in hand in one place. It is apart from `Player` so that a miss touches no board index. */
export interface Session {
  solo: SoloGame | null;
  /** Kept after it ends, to bar a second try that day. */
  daily: SoloGame | null;
  /** `solo`, `daily` and tournament ids, last opened first. */
  focus: string[];
  hosting: string | null;
  /** The latest interactions that changed anything, because Discord may deliver one twice. */
  seen: string[];
}

export interface ServerSettings {
  calendar: Calendar;
  hostRole: string | null;
  difficulty: Difficulty;
  private: boolean;
  /** Empty means every channel. */
  channels: string[];
}

export interface Server extends ServerSettings {
  streak: ServerStreak;
}

/** Work that must happen even across a restart. Its key says what, and for whom. */
export interface Chore {
  dueAt: number;
}

/** Every kind of record, by the first part of its key. */
export interface Records {
  seat: Session;
  past: { games: SoloGame[] };
  player: Player;
  server: Server;
  channel: { tournament: string };
  tournament: Tournament & { dueAt: number | null };
  entrant: Entrant;
  chore: Chore;
  /** Keeps a blocked or forgotten person from a second entry, until `dueAt` or the tournament's end. */
  bar: { dueAt: number | null };
  /** `commandsIn` is where commands were last registered: a server's id, or `global`. */
  meta: { commandsIn: string | null };
}

export type Kind = keyof Records;
